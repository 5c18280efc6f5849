//! The one place that works out how a file is written.

use std::sync::Arc;

use gridlint_text::{Notation, Pick, Rulebook, has_thinking};

use crate::formats::{Format, ONE_REPLY, PLAIN_TEXT, Sniff, formats};
use crate::layout::{Claim, Layout, Sample};
use crate::options::Options;
use crate::problem::Cause;
use crate::refuse;
use crate::schema::{Schema, Survey};

/// How to read a file.
pub(crate) struct Plan {
    pub layout: Layout,
    pub schema: Schema,
}

/// A way to split a file, and what that makes of its sample.
pub(crate) struct Trial<'a> {
    layout: Layout,
    pub survey: Survey<'a>,
}

impl<'a> Trial<'a> {
    pub fn new(layout: Layout, sample: &Sample<'a>) -> Self {
        let survey = Survey::of(&layout, sample);
        Self { layout, survey }
    }

    /// The first text format that makes good its claim, or else plain text.
    pub fn of_text(sample: &Sample<'a>, options: &Options) -> Result<Self, Cause> {
        let try_on = |format: &Format| match format.sniff {
            Sniff::Text(sniff) => sniff(sample).map(|layout| Self::new(layout, sample)),
            Sniff::Binary(..) => None,
        };
        if let Some(name) = &options.format {
            let trial = formats(options).find_map(try_on);
            return trial.ok_or_else(|| Cause::NotInFormat(name.clone()));
        }
        let mut plain = None;
        for trial in formats(options).filter_map(try_on) {
            // Plain text cannot do better than a format that finds boards in most of the bytes.
            if trial.layout.claim == Claim::Certain
                || 2 * trial.survey.board_cells() > sample.text.len()
            {
                return Ok(trial);
            }
            let plain = plain.get_or_insert_with(|| Self::new(PLAIN_TEXT(sample), sample));
            let (cells, theirs) = (trial.survey.cells(), plain.survey.cells());
            let is_grids = 2 * plain.survey.grid_cells() > theirs;
            let is_better = match trial.layout.claim {
                Claim::Likely if is_grids => cells > 0 && cells >= plain.survey.grid_cells(),
                Claim::Likely => cells > 0 || theirs == 0,
                _ => cells > 0 && cells >= theirs + usize::from(is_grids),
            };
            if is_better {
                return Ok(trial);
            }
        }
        let plain = plain.unwrap_or_else(|| Self::new(PLAIN_TEXT(sample), sample));
        refuse::if_puzzle_is_wrapped(sample.text)?;
        let has_words = || {
            sample
                .text
                .windows(3)
                .any(|word| word.iter().all(u8::is_ascii_lowercase))
        };
        // Its grids are drafts, and no list of answers.
        let is_one_reply = options.pick == Some(Pick::Answer)
            && plain.survey.grid_cells() > 0
            && (has_thinking(sample.text) || (options.context.has_one_puzzle && has_words()));
        Ok(if is_one_reply {
            Self::new(ONE_REPLY(), sample)
        } else {
            plain
        })
    }

    pub fn into_plan(self, options: &Options, mixes_sizes: bool) -> Result<Plan, Cause> {
        let grids = (self.survey.grid_cells() > 0 && self.layout.traits.has_bare_lines)
            .then_some("a file of grids");
        if let Some(what) = self
            .layout
            .uncopyable
            .or(grids)
            .filter(|_| options.copies_records)
        {
            return Err(Cause::NotFilterable(what));
        }

        let mut schema = self.survey.into_schema(options, mixes_sizes)?;
        schema.lines.heading_end = self.layout.header_length as u64;
        let layout = self.layout;
        Ok(Plan { layout, schema })
    }
}

pub(crate) fn notation(options: &Options) -> Result<Notation, Cause> {
    let symbols = options.symbols.clone();
    let mut notation =
        Notation::new(options.rules.as_ref(), symbols, options.offset).map_err(Cause::Ambiguous)?;
    notation.size = notation.size.or(options.context.usual_size);
    let (added, ignored) = (options.variants.clone(), options.ignored_rules.clone());
    notation.rulebook = Arc::new(Rulebook::new(
        options.rules.clone(),
        options.diagonals,
        added,
        ignored,
    ));
    Ok(notation)
}
