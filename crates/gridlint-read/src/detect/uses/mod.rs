//! What each field is for, by the name that the user gives, or else by what the sample has in it.

mod listing;

use std::collections::{BTreeMap, BTreeSet};

use gridlint_text::{CONTENT_KEYS, Found, is_named_for_reasoning, is_named_like};

use super::evidence::{Chats, Evidence, REPLIES, is_named_for_reply};
use super::survey::Survey;
use crate::options::Use;
use crate::plan::Selection;
use crate::problem::{Cause, Doubt};

/// Parts of the names of fields that hold a stored solution.
const SOLUTIONS: &[&str] = &[
    "solution",
    "solved",
    "target",
    "truth",
    "label",
    "gold",
    "expected",
    "reference",
];
/// Names that a data set gives to its solutions, as a log does to replies.
const EITHER: &[&str] = &["output", "completion"];
/// Parts of the names of fields that may show a move only as an example.
const PROMPTS: &[&str] = &[
    "prompt",
    "instruction",
    "system",
    "example",
    "rule",
    "question",
];
/// The one field for a use, if there is any.
pub(super) type Choice = Result<Option<Selection>, Doubt>;

pub(super) struct Chooser<'a> {
    survey: &'a Survey<'a>,
    names: Vec<&'a str>,
    /// Those of the fields that hold boards which are no side data.
    with_boards: BTreeSet<&'a str>,
    /// The fields that hold chats, without the messages within those.
    chats: BTreeMap<&'a str, &'a Chats>,
}

impl<'a> Chooser<'a> {
    pub fn new(survey: &'a Survey<'a>, with_boards: BTreeSet<&'a str>) -> Self {
        let is_chat = |field: &&Evidence| field.chats.count > 0;
        let chats = survey.fields.values().filter(is_chat).filter(|field| {
            survey
                .fields
                .get(&field.path.parent)
                .filter(is_chat)
                .is_none()
        });
        let is_inner = |field: &&Evidence| {
            chats
                .clone()
                .any(|outer| Selection::within(field.name(), outer.name()).is_some())
        };
        let outer = chats.clone().filter(|field| !is_inner(field));
        let names = Vec::from_iter(BTreeSet::from_iter(
            survey.fields.values().map(Evidence::name),
        ));
        Self {
            survey,
            names,
            with_boards,
            chats: outer.map(|field| (field.name(), &field.chats)).collect(),
        }
    }

    /// The field for a use. Fails if the user names one that is not there.
    pub fn choose(&self, usage: Use) -> Result<Choice, Cause> {
        match (self.survey.sample.options.field(usage), usage) {
            (Some(wanted), _) => Ok(Ok(Some(self.named(wanted, usage != Use::Board)?))),
            (None, Use::Puzzle) => Ok(self.only(usage, &self.puzzles())),
            (None, Use::Solution) => Ok(self.only(usage, &self.solutions())),
            (None, Use::Answer) => Ok(self.answers()),
            _ => Ok(Ok(None)),
        }
    }

    /// Whether stored solutions can only lie where answers would: in a chat, or in no field with boards.
    pub fn lacks_solutions(&self) -> bool {
        self.survey.sample.options.field(Use::Solution).is_none() && self.solutions().is_empty()
    }

    fn selection(&self, wanted: &str, is_single: bool) -> Selection {
        Selection::new(
            wanted,
            &self.names,
            self.survey.columns.as_deref().unwrap_or_default(),
            is_single,
        )
    }

    fn named(&self, wanted: &str, is_single: bool) -> Result<Selection, Cause> {
        let mut selection = self.selection(wanted, is_single);
        for chat in self
            .chats
            .keys()
            .filter(|chat| is_single && !chat.is_empty())
        {
            // To name the text of its messages is to name the chat.
            let is_text = |keys: &str| {
                keys.split('.')
                    .all(|key| key == "message" || CONTENT_KEYS.contains(&key))
            };
            if self.names.iter().any(|name| {
                selection.has(name) && Selection::within(name, chat).is_some_and(is_text)
            }) {
                return Ok(Selection::of_chats(chat));
            }
            selection.has_chats |= selection.covers(chat);
        }
        // In a document, one long field may come before the other.
        let may_come =
            !self.survey.sample.is_whole && self.survey.columns.is_none() && !self.names.is_empty();
        selection.has_chats |= self.has_only_failures();
        if may_come || self.has_only_failures() || self.names.iter().any(|name| selection.has(name))
        {
            return Ok(selection);
        }
        let fields = self
            .names
            .iter()
            .filter(|name| !name.is_empty())
            .map(|&name| name.into())
            .collect();
        Err(Cause::NoSuchField {
            wanted: wanted.to_owned(),
            fields,
            has_boards: self.survey.cells() > 0,
        })
    }

    /// The one field among these.
    fn only(&self, about: Use, fields: &[&str]) -> Choice {
        match fields {
            [] => Ok(None),
            [only] if self.chats.contains_key(only) => Ok(Some(Selection::of_chats(only))),
            [only] => Ok(Some(self.selection(only, true))),
            _ => Err(self.doubt(about, fields)),
        }
    }

    fn doubt(&self, about: Use, names: &[&str]) -> Doubt {
        let mut fields = Vec::from_iter(
            self.survey
                .fields
                .values()
                .map(|field| (field.order, field.name())),
        );
        fields.sort_unstable();
        let mut left = BTreeSet::from_iter(names.iter().copied());
        Doubt {
            about,
            fields: fields
                .into_iter()
                .filter(|(_, name)| left.remove(name))
                .map(|(_, name)| name.into())
                .collect(),
        }
    }

    fn boards_in(&self, outer: &'a str) -> impl Iterator<Item = &'a Found> {
        let fields = self
            .survey
            .fields
            .values()
            .filter(move |field| is_in(field.name(), outer));
        fields.flat_map(Evidence::boards)
    }

    /// Whether most boards of a field have no blank.
    fn is_full(&self, name: &str) -> bool {
        let (full, all) = self.count_full(name);
        2 * full > all
    }

    /// Whether it has as many full boards as others, give or take one that the sample has cut off.
    fn has_both(&self, name: &str) -> bool {
        let (full, all) = self.count_full(name);
        full > 0 && (2 * full).abs_diff(all) <= 1
    }

    fn count_full(&self, name: &str) -> (usize, usize) {
        let boards = self
            .survey
            .fields
            .values()
            .filter(|field| field.name() == name)
            .flat_map(Evidence::boards);
        (
            boards.clone().filter(|board| board.is_full()).count(),
            boards.count(),
        )
    }

    fn is_in_chat(&self, name: &str) -> bool {
        self.chats.keys().any(|chat| is_in(name, chat))
    }

    /// Whether a field is in no chat, and the user has named it for nothing else.
    fn is_free(&self, name: &str) -> bool {
        let mut given = self
            .survey
            .sample
            .options
            .fields
            .iter()
            .filter(|(usage, _)| *usage != Use::Board);
        !self.is_in_chat(name) && !given.any(|(_, wanted)| self.selection(wanted, true).has(name))
    }

    fn plain(&self) -> Vec<&'a str> {
        self.with_boards
            .iter()
            .copied()
            .filter(|name| self.is_free(name))
            .collect()
    }

    fn chats_that(&self, needs_boards: bool, suits: fn(&Chats) -> bool) -> Vec<&'a str> {
        let has_boards = |chat: &str| self.with_boards.iter().any(|name| is_in(name, chat));
        let chosen = self
            .chats
            .iter()
            .filter(|(chat, kinds)| suits(kinds) && (!needs_boards || has_boards(chat)));
        chosen.map(|(chat, _)| *chat).collect()
    }

    fn puzzles(&self) -> Vec<&'a str> {
        let posed = narrowed(self.plain(), |name| !self.is_full(name));
        first_rank([
            self.chats_that(true, |kinds| {
                kinds.with_prompt > 0 && kinds.ending_in_reply == 0
            }),
            self.chats_that(true, |kinds| kinds.with_prompt > 0),
            narrowed(posed, |name| {
                !is_named_for_reply(name) && !is_named_like(name, SOLUTIONS)
            }),
        ])
    }

    /// The fields with boards, but for the puzzles' if this input is known or seen to have them.
    fn beside_puzzles(&self) -> Vec<&'a str> {
        let (mut plain, options) = (self.plain(), self.survey.sample.options);
        if let [puzzles] = self.puzzles()[..]
            && options.field(Use::Puzzle).is_none()
            && (options.context.is_only_input
                || (plain.len() > 1 && !is_named_for_reply(puzzles) && !self.is_full(puzzles)))
        {
            plain.retain(|name| *name != puzzles);
        }
        plain
    }

    fn solutions(&self) -> Vec<&'a str> {
        let full = narrowed(self.beside_puzzles(), |name| self.is_full(name));
        narrowed(
            narrowed(full, |name| !is_named_like(name, REPLIES)),
            |name| is_named_like(name, SOLUTIONS),
        )
    }

    /// The fields that hold games, without the moves within those.
    fn games(&self) -> Vec<&'a str> {
        let fields = self
            .survey
            .fields
            .values()
            .filter(|field| field.has_games());
        let is_offered = |name: &&str| {
            self.is_free(name) && !is_never_a_reply(name) && !is_named_like(name, PROMPTS)
        };
        let names = BTreeSet::from_iter(fields.map(Evidence::name).filter(is_offered));
        let is_outer = |name: &&str| {
            !names
                .iter()
                .any(|outer| Selection::within(name, outer).is_some())
        };
        names.iter().copied().filter(is_outer).collect()
    }

    fn answers(&self) -> Choice {
        if self.has_only_failures() {
            return Ok(Some(Selection::of_chats("")));
        }
        let (sample, plain) = (self.survey.sample, self.beside_puzzles());
        // A full grid that is taken for the puzzle would solve itself.
        let is_puzzle = |name: &str| {
            sample.options.context.is_only_input
                && sample.options.field(Use::Puzzle).is_none()
                && self.puzzles() == [name]
                && self.is_full(name)
        };
        let is_text = |field: &&Evidence| {
            field.objects + field.lists == 0
                && !is_puzzle(field.name())
                && self.is_free(field.name())
                && !is_never_a_reply(field.name())
        };
        let texts = self.survey.fields.values().filter(is_text);
        // They count even if they are empty, since the replies so far may all have failed.
        let named = BTreeSet::from_iter(
            texts
                .clone()
                .map(Evidence::name)
                .filter(|name| ends_like_reply(name)),
        );
        let mut rivals =
            Vec::from_iter(plain.iter().copied().filter(|name| !is_never_a_reply(name)));
        // A stored solution must not stand in for them, and nor must a chat that has other boards, such as a judge's.
        if rivals.iter().any(|name| !is_named_like(name, REPLIES)) {
            rivals.extend(named.iter().filter(|name| !plain.contains(name)));
            rivals.extend(self.chats_that(false, |kinds| kinds.ending_in_reply > 0));
        }
        let is_sure = |name: &str| self.with_boards.contains(name) && is_named_like(name, REPLIES);
        let is_stored = |name: &str, reply: &str| {
            is_named_like(name, SOLUTIONS) || (name == "answer" && !is_named_like(reply, EITHER))
        };
        if let Some(&reply) = rivals.iter().find(|reply| {
            is_sure(reply)
                && rivals
                    .iter()
                    .all(|name| name == *reply || is_stored(name, reply))
        }) {
            rivals = vec![reply];
        }
        let games = self.games();
        let is_beside_games = |name: &&str| games.contains(name) || is_stored(name, "");
        if !games.is_empty() && rivals.iter().all(is_beside_games) {
            rivals = narrowed(games, |name| !is_named_like(name, SOLUTIONS));
        }
        let mut replied = self.chats_that(true, |kinds| kinds.ending_in_reply > 0);
        if let [chat] = replied[..] {
            let known = BTreeSet::from_iter(self.boards_in(chat).map(Found::digits));
            replied.extend(named.iter().filter(|name| {
                self.boards_in(name)
                    .any(|board| !known.contains(&board.digits()))
            }));
        }
        // The start of a long log may show nothing but ids and excuses.
        let is_likely = |name: &str| {
            CONTENT_KEYS.contains(&name)
                || if sample.is_whole {
                    plain.is_empty() && !sample.options.context.is_only_input
                } else {
                    is_named_for_reply(name)
                }
        };
        let likely = texts.filter(|field| {
            named.contains(field.name())
                || (named.is_empty() && field.text_length > 0 && is_likely(field.name()))
        });
        let wordiest = likely
            .max_by_key(|field| field.text_length)
            .filter(|_| self.survey.lines.found.is_empty());
        let best = first_rank([
            replied,
            rivals,
            self.chats_that(false, |kinds| kinds.ending_in_reply > 0),
            self.chats_that(false, |kinds| kinds.with_reply > 0),
            Vec::from_iter(wordiest.map(Evidence::name)),
        ]);
        match best[..] {
            [] if !plain.is_empty() => Err(self.doubt(Use::Answer, &plain)),
            [] if self.survey.requests > 0
                && !sample.is_whole
                && !sample.options.context.is_only_input =>
            {
                Ok(Some(Selection::of_chats("")))
            }
            _ => self.only(Use::Answer, &best),
        }
    }

    /// Whether the sample is a log of nothing but failed requests, so that it shows no field of replies.
    fn has_only_failures(&self) -> bool {
        // One message of a list may be a worked example in the request.
        let has_replies = |field: &Evidence| {
            (field.chats.ending_in_reply > 0 && !field.path.is_item())
                || (field.text_length > 0
                    && ends_like_reply(field.name())
                    && !is_never_a_reply(field.name()))
        };
        let survey = self.survey;
        survey.failures > 0
            && survey.failures == survey.requests
            && !survey.fields.values().any(has_replies)
    }
}

/// Those of the names that suit, if any does.
fn narrowed(names: Vec<&str>, suits: impl Fn(&str) -> bool) -> Vec<&str> {
    first_rank([
        names.iter().copied().filter(|name| suits(name)).collect(),
        names,
    ])
}

fn first_rank<const N: usize>(ranks: [Vec<&str>; N]) -> Vec<&str> {
    ranks
        .into_iter()
        .find(|rank| !rank.is_empty())
        .unwrap_or_default()
}

fn is_in(name: &str, outer: &str) -> bool {
    name == outer || Selection::within(name, outer).is_some()
}

fn ends_like_reply(name: &str) -> bool {
    REPLIES.iter().any(|last| name.ends_with(last))
}

fn is_never_a_reply(name: &str) -> bool {
    is_named_for_reasoning(name) || is_named_like(name, &["summary", "error"])
}
