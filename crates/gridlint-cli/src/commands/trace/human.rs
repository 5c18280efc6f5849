//! A trace for the terminal: a line a step, then the verdict and the board.

use std::fmt::{self, Display};

use gridlint::{Conflict, Rules, Unit, UnitKind};
use gridlint_lab::trace::{Trace, Visit};
use gridlint_run::Spelling;

use crate::draw::Drawing;
use crate::input::Placed;
use crate::terminal::{BAD, Escaped, FAINT, GOOD, STRONG, WARNING};

pub fn report(traces: &[(Placed, Trace)]) -> String {
    let sections = traces.iter().map(|(placed, trace)| {
        format!(
            "{}\n{}",
            Steps(trace, &placed.spelling),
            Ending { placed, trace }
        )
    });
    sections.collect::<Vec<_>>().join("\n")
}

/// A table of the steps, with the masks as each test found them.
struct Steps<'a>(&'a Trace, &'a Spelling);

impl Steps<'_> {
    fn rules(&self) -> &Rules {
        self.0.board().rules()
    }

    /// The columns of masks. A cell is in one row, but may be on both diagonals, so each of those
    /// gets a column of its own. Any other column is named by the first unit of its kind.
    fn columns(&self) -> impl Iterator<Item = Unit> {
        let units = self.rules().units();
        units.filter(|unit| unit.index() == 0 || unit.kind() == UnitKind::Diagonal)
    }

    /// The width of a mask: a bit for each digit and bit 0, or the longest name of a unit.
    fn mask_width(&self) -> usize {
        let names = self.columns().map(|unit| unit.kind().name().len());
        names.fold(self.rules().size() + 1, usize::max)
    }

    fn write_head(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.mask_width();
        let symbols = Vec::from_iter(self.rules().digits().map(|digit| self.1.spell(digit)));
        // Bit 0 stands for no digit, least of all for one that is written 0.
        let unused = if symbols.iter().any(|symbol| symbol == "0") {
            '-'
        } else {
            '0'
        };
        // As on a ruler, a number past 9 shows its last figure.
        let marks = symbols
            .iter()
            .rev()
            .filter_map(|symbol| symbol.chars().last());
        let places: String = marks.chain([unused]).collect();
        let (mut names, mut scales) = (String::new(), String::new());
        for column in self.columns() {
            names += &format!("    {:width$}", column.kind().name());
            scales += &format!("    {places:width$}");
        }
        writeln!(
            f,
            "{STRONG}step  cell    digit{}{STRONG:#}",
            names.trim_end()
        )?;
        writeln!(f, "{FAINT}{:>19}{}{FAINT:#}", "bit", scales.trim_end())
    }

    /// The number of the unit that `visit` tested in `column`, and its mask.
    fn write_mask(&self, f: &mut fmt::Formatter<'_>, visit: &Visit, column: Unit) -> fmt::Result {
        let in_column = |unit: &Unit| match column.kind() {
            UnitKind::Diagonal => *unit == column,
            kind => unit.kind() == kind,
        };
        let (size, width) = (self.rules().size(), self.mask_width());
        let Some(unit) = self.rules().units_of(visit.cell).find(in_column) else {
            return write!(f, "    {:width$}", "");
        };
        let bits = format!("{:01$b}", visit.before.get(unit), size + 1);
        let (higher, rest) = bits.split_at(size - usize::from(visit.digit.get()));
        let (tested, lower) = rest.split_at(1);
        let style = if tested == "1" { BAD } else { GOOD };
        write!(f, " {FAINT}{:>2}{FAINT:#} ", unit.index() + 1)?;
        write!(f, "{higher}{style}{tested}{style:#}{lower}")?;
        write!(f, "{:1$}", "", width - bits.len())
    }
}

impl Display for Steps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_head(f)?;
        writeln!(f, "   1  start: every mask is 0")?;
        for (step, visit) in (2..).zip(self.0.visits()) {
            let (cell, digit) = (visit.cell.to_string(), self.1.spell(visit.digit));
            write!(f, "{step:>4}  {cell:<8}{digit:>5}")?;
            for column in self.columns() {
                self.write_mask(f, visit, column)?;
            }
            match &visit.conflict {
                None => writeln!(f, "  new: set bit {}", visit.digit.get())?,
                Some(conflict) => writeln!(f, "  {BAD}already in {}{BAD:#}", conflict.unit)?,
            }
        }
        Ok(())
    }
}

/// The verdict, the board with what stopped the scan marked, and what the scan never reached.
struct Ending<'a> {
    placed: &'a Placed,
    trace: &'a Trace,
}

impl Display for Ending<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reached, unreached) = (self.trace.reached(), self.trace.unreached());
        let spelling = &self.placed.spelling;
        let describe = |conflicts| Conflict::describe_all(conflicts, |digit| spelling.spell(digit));
        if self.trace.is_valid() {
            writeln!(f, "{GOOD}valid:{GOOD:#} no digit repeats in any unit")?;
        } else {
            writeln!(f, "{BAD}invalid:{BAD:#} {}", describe(reached))?;
        }
        writeln!(f, "  {FAINT}-->{FAINT:#} {}", Escaped(&self.placed.place))?;
        let marked = reached.iter().flat_map(|conflict| &conflict.cells).copied();
        Drawing::new(self.trace.board(), marked)
            .spelled(spelling)
            .fmt(f)?;
        if !unreached.is_empty() {
            writeln!(
                f,
                "{WARNING}never reached:{WARNING:#} {}",
                describe(unreached)
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gridlint::Board;

    use super::*;

    #[test]
    fn regions_and_diagonals_get_columns() {
        let rules = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
        let board = Board::parse("13.2 .... .... ...1", &rules.with_diagonals()).unwrap();
        let styled = Steps(&Trace::record(&board).unwrap(), &Spelling::default()).to_string();
        let lines = [
            "step  cell    digit    row         column      region      diagonal    diagonal",
            "                bit    43210       43210       43210       43210       43210",
            "   1  start: every mask is 0",
            "   2  r1c1        1  1 00000     1 00000     1 00000     1 00000                 new: set bit 1",
            "   3  r1c2        3  1 00010     2 00000     1 00010                             new: set bit 3",
            "   4  r1c4        2  1 01010     4 00000     2 00000                 2 00000     new: set bit 2",
            "   5  r4c4        1  4 00000     4 00100     4 00000     1 00010                 already in diagonal 1",
        ];
        let plain = anstream::adapter::strip_str(&styled).to_string();
        assert_eq!(plain.lines().collect::<Vec<_>>(), lines);
    }
}
