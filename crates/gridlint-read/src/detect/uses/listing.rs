//! Every field of a sample with its use, as the plan keeps them and `inspect` shows them.

use std::collections::BTreeSet;

use gridlint_text::is_named_like;

use super::{Choice, Chooser, EITHER, SOLUTIONS};
use crate::detect::evidence::{Evidence, REPLIES};
use crate::options::Use;
use crate::plan::{PlannedField, Selection};
use crate::problem::Doubt;

/// Names of ids, or their last words.
const IDS: [&str; 5] = ["id", "uid", "uuid", "idx", "index"];

impl Chooser<'_> {
    /// Each field in the order of the sample, and the uses that are in doubt.
    pub fn all(&self) -> (Vec<PlannedField>, Vec<Doubt>) {
        let choices = [Use::Puzzle, Use::Answer, Use::Solution]
            .map(|usage| (usage, self.choose(usage).unwrap_or(Ok(None))));
        let is_given = |usage| self.survey.sample.options.field(usage).is_some();
        // A field that is merely the only one, or the wordiest, is taken for want of a better.
        let is_sure = |usage, field: &Selection| {
            let name = &*field.name;
            is_given(usage)
                || field.has_chats
                || match usage {
                    Use::Puzzle => !self.is_full(name) && !self.has_both(name),
                    Use::Answer => is_named_like(name, REPLIES),
                    _ => {
                        self.is_full(name)
                            && (self.with_boards.len() > 1 || is_named_like(name, SOLUTIONS))
                    }
                }
        };
        let games = self.games();
        let use_of = |field: &Evidence| {
            let name = field.name();
            let chosen = |(usage, choice): &(Use, Choice)| {
                Some(*usage).filter(
                    |_| matches!(choice, Ok(Some(own)) if own.covers(name) && is_sure(*usage, own)),
                )
            };
            let mut chosen = Vec::from_iter(choices.iter().filter_map(chosen));
            chosen.sort_by_key(|&usage| !is_given(usage));
            let last_word = name.rsplit(['.', '_', ' ']).next().unwrap_or_default();
            match (chosen.first(), self.with_boards.contains(name)) {
                (Some(Use::Puzzle), true)
                    if chosen.contains(&Use::Answer)
                        && !is_given(Use::Puzzle)
                        && self.is_in_chat(name) =>
                {
                    Use::Board
                }
                (None, _) if games.contains(&name) => Use::Moves,
                (Some(&usage), has_boards) if has_boards || !self.is_in_chat(name) => usage,
                (_, true) => Use::Board,
                _ if field.path.topic.is_rule() => Use::Rules,
                _ if IDS.iter().any(|id| last_word.eq_ignore_ascii_case(id)) => Use::Id,
                _ => Use::Other,
            }
        };
        // What only holds other fields is none itself.
        let holders = BTreeSet::from_iter(
            self.survey
                .fields
                .values()
                .filter(|field| field.objects > 0)
                .map(Evidence::name),
        );
        let is_field = |name: &str| {
            self.with_boards.contains(name)
                || games.contains(&name)
                || !(name.is_empty() || holders.contains(name))
        };
        let mut evidence = Vec::from_iter(
            self.survey
                .fields
                .values()
                .filter(|field| is_field(field.name())),
        );
        evidence.sort_by_key(|field| field.order);
        let mut seen = BTreeSet::new();
        let planned = |field: &Evidence| PlannedField {
            name: field.name().into(),
            usage: use_of(field),
            lacks_solutions: !field.has_data
                && !field.path.is_item()
                && is_named_for_solutions(field.path.last_key()),
        };
        let fields = evidence
            .into_iter()
            .filter(|field| seen.insert(field.name()))
            .map(planned)
            .collect();
        (
            fields,
            choices
                .into_iter()
                .filter_map(|(_, choice)| choice.err())
                .collect(),
        )
    }
}

/// Whether the name says that, and nothing else, as `solution_time` does.
fn is_named_for_solutions(name: &str) -> bool {
    let is_filler =
        |word: &&str| is_named_like(word, &["board", "grid", "ground", "sudoku", "str"]);
    matches!(Vec::from_iter(name.split(['_', ' ']).filter(|word| !word.is_empty() && !is_filler(word)))[..],
        [word] if is_named_like(word, &["solution", "solved", "answer", "target", "truth"]) || is_named_like(word, EITHER))
}
