//! What a file states apart from any board. It holds for every plain board that has no puzzle in its record.

use gridlint_text::{Found, LINK, Pick, Stated};

use super::Survey;
use super::tally::Tally;
use crate::options::{Options, RuleSource};

impl Survey<'_> {
    pub(super) fn stated_for_all(&self, options: &Options) -> Stated {
        let (mut stated, rulebook) = (self.stated.clone(), &self.sample.notation.rulebook);
        if options.pick == Some(Pick::Puzzle) && self.traits.has_bare_lines {
            stated.note_prompt("", self.sample.text, rulebook);
        }
        let has_loose_puzzles = self.found().any(Found::is_puzzle)
            && !self.tallies.values().any(|own| self.is_mixed(own));
        if has_loose_puzzles || options.rule_source == RuleSource::Doubtful {
            stated.note_link(LINK, &[], rulebook);
        }
        let links = std::mem::take(&mut stated.links);
        // Rules that are given for plain boards stand in for those behind a link.
        stated.rules.extend(
            links
                .into_iter()
                .filter(|_| options.rule_source != RuleSource::Given),
        );
        stated.rules.retain(|_| options.pick != Some(Pick::Answer));
        // It is the same for every board, and so tells none apart.
        stated.rules.iter_mut().for_each(|rule| rule.text.clear());
        stated.rules.sort_unstable();
        stated.rules.dedup();
        stated
    }

    /// Whether it is a column of puzzles of which some carry rules and some are classic.
    fn is_mixed(&self, tally: &Tally) -> bool {
        let has = |is_puzzle| {
            tally
                .found
                .iter()
                .any(|(_, found)| found.is_board() && found.is_puzzle() == is_puzzle)
        };
        !tally.level.is_item && !self.traits.has_flat_names && has(true) && has(false)
    }
}
