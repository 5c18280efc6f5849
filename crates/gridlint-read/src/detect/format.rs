//! The list of formats, and which of them a file is in.

use gridlint_text::thresholds::SHORTEST_WORD;
use gridlint_text::{Moves, Puzzle, Value, has_thinking, is_iss_file};
use memchr::memmem;

use super::sample::{Claim, Sample};
use super::survey::Survey;
use super::{array, json, refuse, table};
use crate::formats::{Layout, Table, arrow, sdk, text, xml};
use crate::input::Source;
use crate::plan::Plan;
use crate::problem::Cause;
use crate::record::lines;

/// They are tried in this order. A text that none of them claims is plain.
const FORMATS: &[(&str, Sign)] = &[
    (
        "lines",
        Sign::Text(|sample| certain(sample.is_forced(), text::layout)),
    ),
    (
        "grid",
        Sign::Text(|sample| certain(sample.is_forced(), text::layout)),
    ),
    (
        "xml",
        Sign::Text(|sample| certain(is_xml(sample), xml::layout)),
    ),
    ("json", Sign::Text(json::claim)),
    (
        "iss",
        Sign::Text(|sample| certain(is_iss(sample), || text::whole("one puzzle"))),
    ),
    (
        "sdk",
        Sign::Text(|sample| certain(sample.is_forced() || has_sections(sample), sdk::layout)),
    ),
    (
        "csv",
        Sign::Text(|sample| table::claim(sample).filter(|_| !starts_with_puzzle(sample))),
    ),
    (
        "npy",
        Sign::Binary(&[b"\x93NUMPY"], |source, sample| {
            Ok((array::open(source, sample)?, None))
        }),
    ),
    (
        "parquet",
        Sign::Binary(&[b"PAR1"], |source, sample| {
            arrow::open_parquet(source, sample.options)
        }),
    ),
    (
        "arrow",
        Sign::Binary(&[b"ARROW1", b"\xFF\xFF\xFF\xFF"], |source, sample| {
            arrow::open_ipc(source, sample.options)
        }),
    ),
];

type Open = fn(&mut Source<'_>, &Sample<'_>) -> Result<(Layout, Option<Table>), Cause>;

/// How a format is known.
enum Sign {
    /// It gives a layout if the sample could be in this format.
    Text(fn(&Sample<'_>) -> Option<(Layout, Claim)>),
    /// The bytes that a file may start with, and what reads its header.
    Binary(&'static [&'static [u8]], Open),
}

/// The names that [`Options::format`](crate::Options::format) takes.
pub fn format_names() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().map(|(name, _)| *name)
}

/// The one that the user names, or else all.
fn formats(sample: &Sample<'_>) -> impl Iterator<Item = &'static (&'static str, Sign)> {
    FORMATS.iter().filter(|(name, _)| {
        sample
            .options
            .format
            .as_ref()
            .is_none_or(|wanted| wanted == name)
    })
}

fn certain(is_so: bool, layout: fn() -> Layout) -> Option<(Layout, Claim)> {
    is_so.then(|| (layout(), Claim::Certain))
}

fn is_xml(sample: &Sample<'_>) -> bool {
    let text = sample.text.trim_ascii_start();
    let has = |mark: &str| memmem::find(text, mark.as_bytes()).is_some();
    // An HTML table is a grid, and so is a reply in tags. Neither has a board in an attribute.
    let has_closed_child =
        || ["\"/>", "\" />", "'/>"].into_iter().any(has) && !has("<td") && !has("<body");
    text.starts_with(b"<?xml")
        || text.starts_with(b"<opensudoku")
        || (text.starts_with(b"<")
            && (sample.is_forced() || sample.is_named(&["xml", "opensudoku"])))
        || (matches!(text, [b'<', b'a'..=b'z' | b'A'..=b'Z', ..]) && has_closed_child())
}

/// A table may have a puzzle on each line, or many lines in a quoted field.
fn is_iss(sample: &Sample<'_>) -> bool {
    let is_table =
        || sample.is_named(&["csv", "tsv"]) || memmem::find(sample.text, b",\"").is_some();
    sample.is_forced() || (is_iss_file(sample.text) && !is_table())
}

/// A killer on one line, or a link, may have commas of its own.
fn starts_with_puzzle(sample: &Sample<'_>) -> bool {
    let first = lines(sample.text)
        .next()
        .filter(|line| !sample.is_forced() && line.contains(&b','));
    first.is_some_and(|line| {
        matches!(
            Puzzle::of(&Value::text(line), &sample.notation.rulebook),
            Some(Ok(_))
        )
    })
}

fn has_sections(sample: &Sample<'_>) -> bool {
    memchr::memchr(b'[', sample.text).is_some() && lines(sample.text).any(sdk::is_decoy)
}

/// How to split a file, and what to make of its records.
pub(crate) struct Detected {
    pub layout: Layout,
    pub plan: Plan,
    /// Where to copy its records from, if it is Parquet and they are to be copied.
    pub table: Option<Table>,
}

/// For a file in a binary format. Its header is taken off the `source`.
pub(crate) fn in_binary(
    source: &mut Source<'_>,
    sample: &Sample<'_>,
) -> Option<Result<Detected, Cause>> {
    let (name, open) = formats(sample).find_map(|(name, sign)| match sign {
        Sign::Binary(starts, open)
            if sample.is_forced()
                || starts.iter().any(|start| source.ahead().starts_with(start)) =>
        {
            Some((name, open))
        }
        _ => None,
    })?;
    Some(open(source, sample).and_then(|(layout, table)| {
        let head = source.look_ahead(sample.options.sample_length);
        let mut sample = sample.with(&head[..head.len().min(sample.options.sample_length)], false);
        sample.notation.size = layout.size.or(sample.notation.size);
        let survey = Survey::of(name, &layout, &sample);
        let widened = survey.widened_sample();
        let survey = widened
            .as_ref()
            .map_or(survey, |own| Survey::of(name, &layout, own));
        let plan = survey.into_plan(sample.options.mixed_sizes)?;
        Ok(Detected {
            layout,
            plan,
            table,
        })
    }))
}

/// For a text. `None` if the sample has no board and `may_grow`. Sizes may be mixed whatever it shows, if it `is_early`.
pub(crate) fn in_text(
    sample: &Sample<'_>,
    may_grow: bool,
    is_early: bool,
) -> Result<Option<Detected>, Cause> {
    let thinned = sample.thinned();
    let sample = &sample.with(thinned.as_deref().unwrap_or(sample.text), sample.is_whole);
    let (layout, survey) = best_reading(sample)?;
    if let Some(widened) = survey.widened_sample() {
        return in_text(&widened, may_grow, is_early);
    } else if !survey.has_boards() && may_grow {
        return Ok(None);
    } else if !survey.has_boards()
        && !sample.is_forced()
        && !is_early
        && !sample.options.taken().is_reply()
    {
        refuse::by_content(sample.text)?;
    }
    let plan = survey.into_plan(sample.options.mixed_sizes || is_early)?;
    Ok(Some(Detected {
        layout,
        plan,
        table: None,
    }))
}

/// That of the first format that makes good its claim, or else as plain text.
fn best_reading<'s>(sample: &'s Sample<'s>) -> Result<(Layout, Survey<'s>), Cause> {
    let read = |name, layout: Layout| {
        let survey = Survey::of(name, &layout, sample);
        (layout, survey)
    };
    let mut plain = None;
    for (name, sign) in formats(sample) {
        let Some((layout, claim)) = (if let Sign::Text(claim) = sign {
            claim(sample)
        } else {
            None
        }) else {
            continue;
        };
        let (layout, own) = read(name, layout);
        // Plain text cannot do better than a format that finds boards in most of the bytes.
        if sample.is_forced()
            || claim == Claim::Certain
            || 2 * own.board_cells() > sample.text.len()
        {
            return Ok((layout, own));
        }
        let (_, theirs) = plain.get_or_insert_with(|| read("lines", text::layout()));
        let (cells, grid_cells) = (own.cells(), theirs.lines.grid_cells);
        let is_grids = 2 * grid_cells > theirs.cells();
        let is_better = match claim {
            // The lines of a field are a grid in plain text too, where the end of the sample may cut one less.
            Claim::Likely if is_grids => 2 * cells > grid_cells,
            Claim::Likely => cells > 0 || theirs.cells() == 0,
            _ => cells > 0 && cells >= theirs.cells() + usize::from(is_grids),
        };
        if is_better {
            return Ok((layout, own));
        }
    }
    if let Some(name) = &sample.options.format {
        return Err(Cause::NotInFormat(name.clone()));
    }
    let plain = plain.unwrap_or_else(|| read("lines", text::layout()));
    refuse::if_puzzle_is_wrapped(sample.text)?;
    let has_words = || {
        sample
            .text
            .windows(SHORTEST_WORD)
            .any(|word| word.iter().all(u8::is_ascii_lowercase))
    };
    let has_one_puzzle = sample.options.context.has_one_puzzle;
    // Its grids are drafts, and no list of answers.
    let has_drafts = || {
        plain.1.lines.grid_cells > 0
            && (has_thinking(sample.text) || (has_one_puzzle && has_words()))
    };
    let is_one_game = || has_one_puzzle && Moves::are_in_text(sample.text, &sample.notation);
    Ok(
        if sample.options.taken().is_reply() && (has_drafts() || is_one_game()) {
            read("lines", text::whole("one reply"))
        } else {
            plain
        },
    )
}
