//! The one place that works out how a file is written.
//!
//! Nothing is guessed from appearances. Each format reads a sample of the file under each likely
//! size and alphabet, and the reading that accounts for the most cells wins.

use std::io::BufRead;

use gridlint::{Board, Rules};

use crate::batch::Findings;
use crate::collector::{Census, Collector};
use crate::dialect::Dialect;
use crate::formats::{Layout, Sample, TEXT_FORMATS};
use crate::pipeline::{Job, Run};
use crate::problem::Stop;
use crate::source::Source;
use crate::text::free::to_board;
use crate::{Cause, Format, Options, Purpose, refuse};
use crate::{Flaw, Symbols};

const SAMPLE_LENGTH: usize = 64 << 10;
/// For a file that has shown no board by then, because its records are long.
const LONG_SAMPLE_LENGTH: usize = 1 << 20;
const USUAL_SIZES: [usize; 6] = [9, 4, 6, 12, 16, 25];
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// One way to read a file, and what it made of the sample.
pub(crate) struct Trial<L> {
    pub layout: L,
    pub dialect: Dialect,
    pub findings: Findings,
    pub census: Census,
    /// Whether the format's own syntax shows that no other need be tried.
    pub is_certain: bool,
}

impl<L> Trial<L> {
    pub fn new(layout: L, collector: Collector<'_>) -> Self {
        Self {
            layout,
            dialect: collector.dialect.clone(),
            findings: collector.findings,
            census: collector.census.unwrap_or_default(),
            is_certain: false,
        }
    }

    pub fn boards(&self) -> usize {
        self.findings.board_count()
    }

    /// The cells accounted for. Those of a near miss count half.
    fn score(&self) -> usize {
        let near_misses = self
            .findings
            .flaws
            .iter()
            .filter(|flaw| flaw.is_near_miss());
        (2 * self.boards() + near_misses.count()) * self.dialect.rules.cell_count()
    }

    fn all_boards(&self) -> impl Iterator<Item = Board> {
        let boards = self.findings.copies.chunks(self.dialect.rules.cell_count());
        boards.filter_map(|cells| to_board(cells, &self.dialect.rules).ok())
    }
}

pub(crate) fn read_text(mut source: Source<'_>, name: &str, run: &Run<'_>) -> Result<(), Stop> {
    let has_mark = source
        .look_ahead(BYTE_ORDER_MARK.len())
        .starts_with(BYTE_ORDER_MARK);
    let mark = if has_mark { BYTE_ORDER_MARK } else { &[] };
    source.consume(mark.len());
    let trial = sample_until_clear(&mut source, name, run.options)?;
    if run.options.purpose == Purpose::Filter {
        trial.layout.check_filterable()?;
    }
    let job = Job::new(run, &trial.dialect, name, false);
    let header = &source.ahead()[..trial.layout.header_length()];
    let lines: Vec<&[u8]> = trial.dialect.lines(header).collect();
    let skipped = lines
        .iter()
        .filter(|line| !line.trim_ascii().is_empty())
        .count();
    job.deliver_header(&[mark, header].concat(), skipped as u64);
    let (length, first_line) = (header.len(), lines.len() as u64 + 1);
    source.consume(length);
    trial.layout.read(source, first_line, &job)
}

type TextTrial = Trial<Box<dyn Layout>>;

fn sample_until_clear(
    source: &mut Source<'_>,
    name: &str,
    options: &Options,
) -> Result<TextTrial, Cause> {
    let mut length = SAMPLE_LENGTH;
    loop {
        // One byte more tells a file that ends here from one that goes on.
        let available = source.look_ahead(length + 1).len();
        let is_whole = available <= length && source.has_ended();
        let is_paused = available <= length && !is_whole;
        let text = &source.ahead()[..available.min(length)];
        let sample = Sample::new(text, name, is_whole && source.check().is_ok());
        let trial = choose(options, length > SAMPLE_LENGTH, &|dialect| {
            let mut dialect = dialect.clone();
            dialect.newline = sample.newline;
            dialect.alphabet.learn_blanks(sample.text);
            best_format(&sample, &dialect, options.format)
        });
        let has_boards = trial.as_ref().is_ok_and(|trial| trial.boards() > 0);
        if is_paused && !has_boards && !is_answerable(&sample, &trial) {
            source.read_more();
        } else if has_boards || is_paused {
            return trial;
        } else if is_whole || length == LONG_SAMPLE_LENGTH || sample.has_many_lines() {
            if options.format.is_none() && options.purpose != Purpose::Answers {
                refuse::by_content(sample.text)?;
            }
            if trial.is_err() {
                source.check()?;
            }
            return trial;
        } else {
            length = LONG_SAMPLE_LENGTH;
        }
    }
}

/// Whether a writer that has sent no board yet has sent a whole bad record, and not half a grid.
fn is_answerable(sample: &Sample<'_>, trial: &Result<TextTrial, Cause>) -> bool {
    trial.as_ref().is_ok_and(|trial| {
        let as_grid = best_format(sample, &trial.dialect, Some(Format::Grid));
        !trial.findings.entries.is_empty()
            && (trial.is_certain || as_grid.is_some_and(|grid| !grid.findings.entries.is_empty()))
    })
}

fn best_format(
    sample: &Sample<'_>,
    dialect: &Dialect,
    forced: Option<Format>,
) -> Option<TextTrial> {
    let sample = &Sample {
        is_forced: forced.is_some(),
        ..*sample
    };
    let mut best: Option<TextTrial> = None;
    for (format, try_on) in TEXT_FORMATS {
        if forced.is_some_and(|forced| forced != *format) {
            continue;
        }
        let Some(trial) = try_on(sample, dialect) else {
            continue;
        };
        if trial.is_certain {
            return best
                .filter(|best| best.boards() >= trial.boards().max(1))
                .or(Some(trial));
        }
        // The grid reader offers itself only where it has met a grid, which lines would misreport.
        let is_better = |best: &TextTrial| match (trial.boards(), best.boards()) {
            (own, other) if own != other => own > other,
            _ if *format == Format::Grid => dialect.purpose != Purpose::Answers,
            (0, _) => {
                (trial.score(), trial.findings.flaws.len().min(1))
                    > (best.score(), best.findings.flaws.len().min(1))
            }
            _ => false,
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some(trial);
        }
    }
    best
}

/// Settles the size, the symbols and the field. `try_on` reads the sample in a given dialect.
pub(crate) fn choose<L>(
    options: &Options,
    is_long: bool,
    try_on: &dyn Fn(&Dialect) -> Option<Trial<L>>,
) -> Result<Trial<L>, Cause> {
    let in_dialect_of = |trial: &Trial<L>, field| {
        try_on(&Dialect {
            field,
            purpose: options.purpose,
            ..trial.dialect.clone()
        })
    };
    let survey = || {
        let mut options = options.clone();
        (options.field, options.purpose) = (None, Purpose::Check);
        best_dialect(&options, is_long, try_on)
    };
    let unreadable = || {
        options
            .format
            .map_or(Cause::NoBoards(String::new()), Cause::NotInFormat)
    };
    if let Some(wanted) = &options.field {
        match best_dialect(options, is_long, try_on)? {
            Some(trial) if trial.boards() > 0 => return Ok(trial),
            _ => {}
        }
        // The field has shown no board, but the others may show the size.
        let survey = survey()?.ok_or_else(unreadable)?;
        let trial = in_dialect_of(&survey, Some(wanted.clone()));
        let is_absent = |trial: &Trial<L>| {
            let flaws = &trial.findings.flaws;
            !flaws.is_empty() && trial.boards() == 0 && flaws.iter().all(|f| *f == Flaw::Missing)
        };
        return trial
            .filter(|trial| !is_absent(trial))
            .ok_or_else(|| Cause::NoSuchField {
                wanted: wanted.clone(),
                fields: survey
                    .census
                    .all_fields()
                    .into_iter()
                    .filter(|f| !f.is_empty())
                    .collect(),
            });
    }
    let survey = survey()?.ok_or_else(unreadable)?;
    if !options.purpose.is_pairing() {
        return Ok(survey);
    }
    let mut fields = survey.census.fields_with_any_board();
    if fields.len() > 1 {
        return Err(Cause::SeveralFields(fields));
    }
    in_dialect_of(&survey, fields.pop().filter(|field| !field.is_empty())).ok_or_else(unreadable)
}

fn best_dialect<L>(
    options: &Options,
    is_long: bool,
    try_on: &dyn Fn(&Dialect) -> Option<Trial<L>>,
) -> Result<Option<Trial<L>>, Cause> {
    let symbols_size = options.symbols.as_ref().and_then(Symbols::size);
    if let Some(rules) = fixed_rules(options, symbols_size)? {
        return best_symbols(&rules, options, try_on);
    }
    let others = (4..=25).filter(|size| !USUAL_SIZES.contains(size));
    // A long sample is costly to read again and again.
    let sizes = USUAL_SIZES
        .into_iter()
        .chain(others)
        .take(if is_long { 3 } else { 22 });
    let mut best: Option<Trial<L>> = None;
    for rules in sizes.filter_map(|size| Rules::for_size(size).ok()) {
        let Some(trial) = best_symbols(&rules, options, try_on)? else {
            continue;
        };
        if rules == Rules::CLASSIC && 2 * trial.boards() > trial.findings.flaws.len() {
            return Ok(Some(trial));
        }
        // An odd size must prove itself, or a classic board that is cut short would pass for one.
        let has_top_digit = |board: Board| board.values().contains(&(rules.size() as u8));
        let is_close = |flaw: &Flaw| !matches!(flaw, Flaw::CellCount { found, expected } if found.abs_diff(*expected) > 2);
        let has_evidence = trial.boards() > 0 || trial.findings.flaws.iter().any(is_close);
        let is_credible = rules == Rules::CLASSIC
            || (USUAL_SIZES.contains(&rules.size()) && has_evidence)
            || trial.all_boards().any(has_top_digit);
        let is_clean = |trial: &Trial<L>| trial.boards() > 0 && trial.findings.flaws.is_empty();
        let rank = |trial: &Trial<L>| (is_clean(trial), trial.score(), trial.boards());
        if is_credible && best.as_ref().is_none_or(|best| rank(&trial) > rank(best)) {
            best = Some(trial);
        }
    }
    Ok(best)
}

fn fixed_rules(options: &Options, symbols_size: Option<usize>) -> Result<Option<Rules>, Cause> {
    match (&options.rules, symbols_size) {
        (Some(rules), Some(size)) if size != rules.size() => Err(Cause::Ambiguous(format!(
            "--symbols gives {size} digits, but the boards have {}",
            rules.size()
        ))),
        (None, Some(size)) => Ok(Some(Rules::for_size(size)?)),
        (rules, _) => Ok(rules.clone()),
    }
}

/// Past nine digits, files count from 1, from 0 or from A.
fn best_symbols<L>(
    rules: &Rules,
    options: &Options,
    try_on: &dyn Fn(&Dialect) -> Option<Trial<L>>,
) -> Result<Option<Trial<L>>, Cause> {
    let with = |symbols: Option<&Symbols>| try_on(&Dialect::new(rules.clone(), symbols, options));
    let size = rules.size();
    let from_one = with(options.symbols.as_ref());
    let is_usual = USUAL_SIZES.contains(&size) || options.rules.is_some();
    if size <= 9 || !is_usual || options.symbols.is_some() {
        return Ok(from_one);
    }
    let [from_zero, from_a] =
        [b'0', b'A'].map(|first| with(Some(&Symbols::starting_at(first, size))));
    let score = |trial: &Option<Trial<L>>| trial.as_ref().map_or(0, Trial::score);
    // A file does not use two kinds of blank, whatever a stray letter may suggest.
    let counted_from_one: Vec<Board> = from_one.iter().flat_map(Trial::all_boards).collect();
    let has_both = |board: Board| {
        !board.is_complete() && board.values().contains(&1) && !counted_from_one.contains(&board)
    };
    if from_zero.iter().flat_map(Trial::all_boards).any(has_both) {
        return Ok(from_zero);
    }
    let zero_is_digit = match (&from_one, &from_zero) {
        (Some(one), Some(zero)) if one.score() == zero.score() => settle_zero(one, zero)?,
        _ => score(&from_zero) > score(&from_one),
    };
    let best = if zero_is_digit { from_zero } else { from_one };
    Ok(if score(&from_a) > score(&best) {
        from_a
    } else {
        best
    })
}

/// Whether `0` is a digit, where the sample reads well both ways.
fn settle_zero<L>(from_one: &Trial<L>, from_zero: &Trial<L>) -> Result<bool, Cause> {
    let is_blank = |cell: &u8| *cell == b'.' || *cell == b'0';
    let cells = || {
        from_one
            .findings
            .copies
            .iter()
            .zip(&from_zero.findings.copies)
    };
    if !cells().any(|(one, zero)| is_blank(one) && !is_blank(zero)) {
        return Ok(false);
    }
    let verdicts = |trial: &Trial<L>| trial.all_boards().map(|b| b.is_valid()).collect::<Vec<_>>();
    let zeros = from_one
        .findings
        .copies
        .iter()
        .filter(|cell| is_blank(cell))
        .count();
    let is_as_common_as_a_digit =
        zeros * from_one.dialect.rules.size() <= 2 * from_one.findings.copies.len();
    if is_as_common_as_a_digit && verdicts(from_one) == verdicts(from_zero) {
        return Ok(true);
    }
    let last = |first| gridlint::Digit::new(from_one.dialect.rules.size() as u8 - first);
    let [one, zero] = [0, 1].map(|first| last(first).map_or('?', |digit| digit.symbol()));
    Err(Cause::Ambiguous(format!(
        "0 could be a blank or a digit, and it matters which; say --symbols 1-{one} or --symbols 0-{zero}"
    )))
}
