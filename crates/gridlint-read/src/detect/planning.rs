//! Putting the guesses together.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridlint_text::{
    Found, Habits, LINK, Notation, RuleField, Speaker, Stated, has_lost_digits, may_be_iss_list,
};

use super::evidence::Evidence;
use super::fields;
use super::survey::Survey;
use super::uses::Chooser;
use crate::formats::Form;
use crate::options::{RuleSource, Use};
use crate::plan::{Expected, Links, Plan, Selection, Target, Understanding};
use crate::problem::Cause;

impl Survey<'_> {
    /// Fails if a field that is to be taken cannot be told, or records are to be copied and it has none.
    pub fn into_plan(self, mixes_sizes: bool) -> Result<Plan, Cause> {
        let (options, rulebook) = (self.sample.options, &self.sample.notation.rulebook);
        if options.copies_records && !self.form.has_records() && !self.form.is_binary() {
            return Err(Cause::NotFilterable(self.form.to_string()));
        }
        let real = self
            .fields
            .values()
            .filter(|field| !field.holds_masks(self.sample.name) && !field.is_ignored());
        let boards = real
            .flat_map(|field| &field.found)
            .chain(&self.lines.found)
            .filter(|(_, found)| found.is_board());
        let largest = boards.map(|(_, found)| found.size).max();
        let as_side_data = |field: &Evidence| field.as_side_data(largest?, self.sample.name);
        let checked = self
            .fields
            .values()
            .filter(|field| field.has_boards() && as_side_data(field).is_none());
        let chooser = Chooser::new(&self, checked.map(Evidence::name).collect());

        let has_puzzles = self.found().any(Found::is_puzzle);
        let mut targets: Vec<Target> = Vec::new();
        // The fields of a document lie one after the other, so only the first can be taken in one reading.
        for &usage in options.takes.iter().take(if self.form.has_records() {
            usize::MAX
        } else {
            1
        }) {
            let usage_of_field = if usage == Use::Solution && chooser.lacks_solutions() {
                Use::Answer
            } else {
                usage
            };
            let selection = chooser.choose(usage_of_field)?.map_err(Cause::Doubt)?;
            let answers = (usage == Use::Puzzle && options.context.is_only_input)
                .then(|| chooser.choose(Use::Answer).ok()?.ok()?)
                .flatten();
            // An answer of another size is unreadable, and must not set the size of its field.
            let size = targets
                .first()
                .map(|puzzles| puzzles.habits.size())
                .or(options.context.usual_size);
            let habits = self.habits(
                selection.as_ref(),
                &as_side_data,
                size,
                mixes_sizes || has_puzzles,
            );
            let by_key = fields::by_key(&self, |field| match &selection {
                Some(own) => (own.has(field.name())
                    && (field.objects == 0 || (own.has_chats && !field.path.is_item())))
                .then_some(Expected::Boards),
                None => as_side_data(field).or_else(|| field.expected()),
            });
            targets.push(Target {
                usage,
                stated: Arc::new(self.stated_for_all(usage)),
                habits: Arc::new(habits),
                awaits_replies: answers
                    .zip(selection.as_ref())
                    .is_none_or(|(answers, own)| answers.name != own.name),
                selection,
                by_parent: fields::by_parent(&self, &by_key),
                by_key,
            });
        }
        let (fields, doubts) = chooser.all();
        let stated = &targets[0].stated;
        let is_harmless = options.rule_source == RuleSource::Given
            || rulebook.ignores(LINK)
            || stated.rules.iter().any(|rule| rule.name == LINK);
        let numbering = self.rules.numbering(options.coordinates);
        let rule_fields = self.rules.readings(&numbering);
        // The labels of regions have a board's size, but are not passed over.
        let mut ignored_fields = self.ignored_fields(&targets[0], &as_side_data);
        for field in rule_fields
            .iter()
            .filter(|own| matches!(own.understanding, Understanding::Read(_)))
        {
            ignored_fields.retain(|name| name.rsplit('.').next() != Some(&field.name));
        }
        Ok(Plan {
            rule_fields,
            may_be_several: self.format == "iss"
                && options.format.is_none()
                && may_be_iss_list(self.sample.text),
            format: self.format,
            fields,
            doubts,
            ignored_fields,
            rulebook: Arc::new(
                rulebook
                    .for_file(stated.rules.clone())
                    .with_numbering(numbering),
            ),
            links: match (has_puzzles, is_harmless) {
                (true, _) => Links::Present,
                (_, true) => Links::Harmless,
                _ => Links::Unforeseen,
            },
            may_have_lost_digits: self.may_have_lost_digits(),
            is_side_data: self.is_side_data(targets[0].usage.is_reply()),
            targets,
            lines: {
                let boards = self.found().count();
                self.lines.settle(boards, self.sample.is_whole)
            },
            columns: self.columns.unwrap_or_default(),
            form: self.form,
        })
    }

    /// Those of the fields that are read. A field with no board yet has those of the others.
    fn habits(
        &self,
        selection: Option<&Selection>,
        as_side_data: &dyn Fn(&Evidence) -> Option<Expected>,
        size: Option<usize>,
        mixes_sizes: bool,
    ) -> Habits {
        let is_read = |field: &Evidence| {
            selection.map_or_else(
                || as_side_data(field).is_none(),
                |own| own.covers(field.name()),
            )
        };
        let has_own = self
            .fields
            .values()
            .any(|field| is_read(field) && field.has_boards());
        let found = self
            .fields
            .values()
            .filter(|field| !has_own || is_read(field))
            .flat_map(|field| &field.found)
            .chain(&self.lines.found);
        let notation = Notation {
            size: self.sample.notation.size.or(size),
            ..self.sample.notation.clone()
        };
        let habits = Habits::learn(
            &Vec::from_iter(found.map(|(record, found)| (*record, found))),
            &notation,
            mixes_sizes,
        );
        match size.is_some() && self.sample.options.rules.is_none() {
            true => habits.accepting_any_size(),
            false => habits,
        }
    }

    fn ignored_fields(
        &self,
        target: &Target,
        as_side_data: &dyn Fn(&Evidence) -> Option<Expected>,
    ) -> Vec<String> {
        let is_read = |field: &Evidence| {
            target.selection.as_ref().map_or_else(
                || as_side_data(field).is_none(),
                |own| own.covers(field.name()),
            )
        };
        let read = BTreeSet::from_iter(
            self.fields
                .values()
                .filter(|field| is_read(field) && !field.found.is_empty())
                .map(Evidence::name),
        );
        let is_ignored = |field: &&Evidence| {
            let has_entries =
                is_read(field) && (read.contains(field.name()) || target.selection.is_some());
            field.is_board_sized(target.habits.size()) && !has_entries && !field.name().is_empty()
        };
        let name = |field: &Evidence| {
            [
                field.name(),
                if field.path.speaker == Some(Speaker::System) {
                    " (system)"
                } else {
                    ""
                },
            ]
            .concat()
        };
        Vec::from_iter(BTreeSet::from_iter(
            self.fields.values().filter(is_ignored).map(name),
        ))
    }

    /// What the file states apart from any board. It holds for every plain board that has no puzzle in its record.
    fn stated_for_all(&self, usage: Use) -> Stated {
        let mut stated = self.stated.clone();
        let options = self.sample.options;
        let rulebook = &self.sample.notation.rulebook;
        if usage == Use::Puzzle && self.form.has_bare_lines() {
            stated.note_prompt("", self.sample.text, rulebook);
        }
        // In a column of puzzles, some may carry rules and some be classic.
        let is_mixed = |field: &Evidence| {
            !field.path.is_item()
                && self.form != Form::Elements
                && field.has_puzzles()
                && field.boards().next().is_some()
        };
        if (self.found().any(Found::is_puzzle) && !self.fields.values().any(is_mixed))
            || options.rule_source == RuleSource::Doubtful
        {
            stated.note_link(LINK, &[], rulebook);
        }
        // Rules that are given for plain boards stand in for those behind a link.
        stated.rules.extend(
            stated
                .links
                .drain(..)
                .filter(|_| options.rule_source != RuleSource::Given),
        );
        // An answer gets its rules from its puzzle.
        stated.rules.retain(|_| !usage.is_reply());
        stated.rules.sort_unstable();
        stated.rules.dedup();
        // A text is the same for every board, and so tells none apart. It is kept only to be read.
        for namesakes in stated.rules.chunk_by_mut(|a, b| a.name == b.name) {
            if !matches!(namesakes, [only] if RuleField::of(only).is_some()) {
                namesakes.iter_mut().for_each(|rule| rule.text.clear());
            }
        }
        stated.rules.dedup();
        stated
    }

    /// In a sheet, any board that is one value may have been rounded. Elsewhere most of a field must look so.
    fn may_have_lost_digits(&self) -> bool {
        let are_most = |found: &[(u64, Found)]| {
            let boards = found
                .iter()
                .map(|(_, found)| found)
                .filter(|found| found.is_plain_board());
            let lost = boards
                .clone()
                .filter(|board| board.is_written_so(has_lost_digits))
                .count();
            lost > 1 && 2 * lost > boards.count()
        };
        let is_sheet =
            matches!(self.form, Form::Table { .. }) || self.sample.is_named(&["csv", "tsv"]);
        (is_sheet && !self.fields.values().any(|field| field.lists > 0))
            || are_most(&self.lines.found)
            || self.fields.values().any(|field| are_most(&field.found))
    }

    fn is_side_data(&self, takes_replies: bool) -> bool {
        let is_label = |field: &Evidence| {
            self.sample
                .options
                .context
                .labels
                .iter()
                .flatten()
                .any(|name| name == field.name())
        };
        // A model may well fail on every puzzle of a shard.
        let could_be_answers = takes_replies
            && (self.columns.is_some()
                || self
                    .fields
                    .values()
                    .any(|field| field.chats.count > 0 || is_label(field)));
        let is_no_board = |field: &Evidence| {
            field.found.is_empty() || (self.form.is_binary() && field.holds_masks(self.sample.name))
        };
        let has_lines =
            (self.lines.has_scraps && !self.lines.is_program()) || !self.lines.found.is_empty();
        !could_be_answers && !has_lines && self.fields.values().all(is_no_board)
    }
}
