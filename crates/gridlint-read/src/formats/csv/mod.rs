//! CSV and TSV, with a board in a field or a cell in each of 81. Nine rows of nine are a grid.

mod columns;
mod rows;
mod simple;

use super::lines::read_line;
use super::{Layout, Sample};
use crate::Flaw;
use crate::Purpose;
use crate::collector::Collector;
use crate::detect::Trial;
use crate::dialect::{Dialect, without_ending};
use crate::pipeline::Job;
use crate::pipeline::blocks::{self, Records};
use crate::problem::Stop;
use crate::source::Source;
use crate::text::line::LineFinder;
use columns::{Column, Role};
use rows::{Row, Rows};
use simple::SimpleRows;

struct Table {
    separator: u8,
    columns: Vec<Column>,
    /// The names as they stand in the file, to know the header when it comes again.
    heading: Vec<Vec<u8>>,
    header_length: usize,
}

pub(super) fn try_on(sample: &Sample<'_>, dialect: &Dialect) -> Option<Trial<Box<dyn Layout>>> {
    let is_claimed = sample.is_hinted(&["csv", "tsv"]) || dialect.field.is_some();
    // Other separators make columns only for someone who asks for one.
    let separators: &[u8] = if dialect.field.is_some() {
        b",;\t:| "
    } else {
        b",;\t"
    };
    let is_present = |separator: &&u8| memchr::memchr(**separator, sample.lines).is_some();
    let present = separators.iter().filter(is_present).copied();
    let trials = present
        .chain(is_claimed.then_some(b','))
        .filter_map(|separator| {
            let table = columns::survey(sample, dialect, separator, is_claimed)?;
            let mut collector = Collector::for_sample(dialect);
            (table.columns.iter()).for_each(|column| collector.count_other(&column.name, false));
            table.parse(&sample.lines[table.header_length..], 0, &mut collector);
            let (width, has_header) = (table.columns.len(), !table.heading.is_empty());
            let mut trial = Trial::new(Box::new(table) as Box<dyn Layout>, collector);
            trial.is_certain =
                trial.boards() > 0 && (is_claimed || has_header || trial.findings.flaws.is_empty());
            Some((width, trial))
        });
    let trials: Vec<_> = trials.collect();
    let best = trials
        .into_iter()
        .rev()
        .max_by_key(|(width, trial)| (trial.boards(), *width));
    best.map(|(_, trial)| trial)
}

impl Layout for Table {
    fn header_length(&self) -> usize {
        self.header_length
    }

    fn read(&self, source: Source<'_>, first_line: u64, job: &Job<'_>) -> Result<(), Stop> {
        blocks::run(source, self, first_line, job).map(drop)
    }
}

impl Records for Table {
    fn cut(&self, dialect: &Dialect, text: &[u8], seen: usize) -> usize {
        // A huge open record is searched again only when it has doubled, or that would be quadratic.
        if seen >= 1 << 20 && seen.ilog2() == text.len().ilog2() {
            return 0;
        }
        let lines = &text[..dialect.whole_lines(text)];
        if memchr::memchr(b'"', lines).is_none() {
            return lines.len();
        }
        let (mut rows, mut whole) = (Rows::new(lines, self.separator, dialect.newline), 0);
        while let Some(row) = rows.next().filter(|row| row.is_ended) {
            whole += row.record.len();
        }
        whole
    }

    fn parse(&self, text: &[u8], _: u64, collector: &mut Collector<'_>) {
        collector.is_table = true;
        let mut rows = Rows::new(text, self.separator, collector.dialect.newline);
        let mut finder = LineFinder::default();
        let mut simple = SimpleRows::new(self, collector);
        loop {
            if let Some(simple) = &mut simple {
                rows.rest = simple.take(rows.rest, collector);
            }
            let Some(row) = rows.next() else {
                return;
            };
            collector.start_record(row.record);
            self.read_row(&row, &mut finder, collector);
            collector.line += row.lines;
        }
    }
}

impl Table {
    fn read_row(&self, row: &Row<'_>, finder: &mut LineFinder, collector: &mut Collector<'_>) {
        let dialect = collector.dialect;
        let is_one_answer = dialect.purpose == Purpose::Answers && self.columns.len() == 1;
        let spans_a_board = || row.len() >= dialect.alphabet.cell_count();
        if row.fields().all(<[u8]>::is_empty) && !is_one_answer && !spans_a_board() {
            return;
        }
        if (row.is_comment() && !is_one_answer)
            || row.fields().eq(self.heading.iter().map(Vec::as_slice))
        {
            return collector.skip_line();
        }
        if !row.is_ended && row.record.last() == Some(&dialect.newline) {
            let message = "a quote opens in this row and never closes, so the rest was not read";
            return collector.push("", Err(Flaw::Syntax(message.into())));
        }
        let is_stray_line = row.len() == 1 && self.columns.len() > 1 && row.is_ended;
        if is_stray_line && dialect.field.is_none() {
            return read_line(without_ending(row.record), finder, collector);
        }
        for (index, column) in self.columns.iter().enumerate() {
            match (column.role, row.get(index)) {
                (Role::Ignored, _) | (Role::Searched, None) => {}
                (Role::Searched, Some(text)) => collector.read_field(&column.name, text, false),
                (Role::Boards, Some(text)) => collector.read_field(&column.name, text, true),
                (Role::Boards, None) => collector.push(&column.name, Err(Flaw::Missing)),
                (Role::TooManyCells(count), _) => {
                    collector.push(&column.name, Err(dialect.alphabet.miscount(count)))
                }
                (Role::FirstCell, _) => self.read_cells(row, index, collector),
            }
        }
        if dialect.field.is_none() && row.len() > self.columns.len() {
            for (index, text) in row.fields().enumerate().skip(self.columns.len()) {
                collector.read_field(&(index + 1).to_string(), text, false);
            }
        }
    }

    /// A board with a cell in each column from `first` on.
    fn read_cells(&self, row: &Row<'_>, first: usize, collector: &mut Collector<'_>) {
        let (alphabet, name) = (&collector.dialect.alphabet, &self.columns[first].name);
        // A field too many or too few shifts every cell after it.
        if row.len() != self.columns.len() {
            let found = (alphabet.cell_count() + row.len()).saturating_sub(self.columns.len());
            return collector.push(name, Err(alphabet.miscount(found)));
        }
        let words = row
            .fields()
            .skip(first)
            .take(alphabet.cell_count())
            .enumerate();
        let cells = words.map(|(place, word)| {
            let flaw = || Flaw::symbol(place, &String::from_utf8_lossy(word), alphabet.size);
            alphabet.word(word).ok_or_else(flaw)
        });
        let cells: Result<Vec<u8>, Flaw> = cells.collect();
        collector.push(name, cells.as_deref().map_err(Flaw::clone));
    }
}
