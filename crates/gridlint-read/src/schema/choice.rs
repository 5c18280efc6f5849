//! Choosing the one field to read, by its name or by what the sample has in it.

use std::collections::{BTreeMap, BTreeSet};

use gridlint_text::{CONTENT_KEYS, Pick, is_named_for_reasoning};

use super::Survey;
use super::select::Selection;
use super::tally::{Chats, Tally};
use crate::options::{Answers, Options};
use crate::problem::Cause;

/// Parts of the names of fields that hold a model's reply.
const REPLIES: &[&str] = &[
    "reply",
    "replies",
    "response",
    "completion",
    "output",
    "prediction",
    "generation",
];

type Names<'a> = BTreeSet<&'a str>;

impl Survey<'_> {
    /// The field that was asked for, or else the only one that could be meant, if there must be just one.
    pub(super) fn select(
        &self,
        options: &Options,
        with_boards: &Names<'_>,
    ) -> Result<Option<Selection>, Cause> {
        match (options.field.as_deref(), options.pick) {
            (Some(wanted), pick) => self.named(wanted, pick.is_some()).map(Some),
            (None, Some(pick)) => self.likeliest(pick, with_boards, &options.context.other_fields),
            (None, None) => Ok(None),
        }
    }

    /// Whether the answers to the puzzles in this `field` are anywhere but in its own chats.
    pub(super) fn awaits_replies(
        &self,
        field: Option<&Selection>,
        options: &Options,
        with_boards: &Names<'_>,
    ) -> bool {
        let answers = match &options.context.answers {
            Answers::Apart => None,
            Answers::Beside(Some(name)) => self.named(name, true).ok(),
            Answers::Beside(None) => self
                .likeliest(Pick::Answer, with_boards, &[])
                .ok()
                .flatten(),
        };
        answers
            .zip(field)
            .is_none_or(|(answers, field)| answers.name != field.name)
    }

    fn names(&self) -> Vec<&str> {
        Vec::from_iter(Names::from_iter(
            self.tallies.values().map(|tally| &*tally.name),
        ))
    }

    /// The fields that hold chats, without the messages within those.
    fn chats(&self) -> BTreeMap<&str, &Chats> {
        let is_chat = |tally: &&Tally| tally.chats.count > 0;
        let is_outermost =
            |tally: &&Tally| self.tallies.get(&tally.parent).filter(is_chat).is_none();
        let chats = self.tallies.values().filter(is_chat).filter(is_outermost);
        let is_inner = |tally: &&Tally| {
            chats
                .clone()
                .any(|outer| within(&tally.name, &outer.name).is_some())
        };
        let outer = chats.clone().filter(|tally| !is_inner(tally));
        outer.map(|tally| (&*tally.name, &tally.chats)).collect()
    }

    /// Whether the sample is a log of nothing but failed requests, so that it shows no field of replies.
    fn has_only_failures(&self) -> bool {
        let has_replies = |tally: &Tally| {
            let has_text = tally.text_length > 0 && ends_like_reply(&tally.name);
            // One message of a list may be a worked example in the request.
            let is_reply = tally.chats.ending_in_reply > 0 && !tally.level.is_item;
            is_reply || (has_text && !is_never_a_reply(&tally.name))
        };
        self.failures > 0
            && self.failures == self.requests
            && !self.tallies.values().any(has_replies)
    }

    /// Whether the field with this `name` has a board that is nowhere in the `chat`.
    fn has_other_boards(&self, name: &str, chat: &str) -> bool {
        let boards = |outer| {
            let is_inside = move |own: &str| own == outer || within(own, outer).is_some();
            let tallies = self
                .tallies
                .values()
                .filter(move |tally| is_inside(&tally.name));
            tallies.flat_map(|tally| tally.found.iter().filter_map(|(_, found)| found.digits()))
        };
        let known = BTreeSet::from_iter(boards(chat));
        boards(name).any(|board| !known.contains(&board))
    }

    fn named(&self, wanted: &str, is_single: bool) -> Result<Selection, Cause> {
        let names = self.names();
        let mut selection = Selection::new(wanted, &names, &self.columns, is_single);
        for chat in self
            .chats()
            .into_keys()
            .filter(|chat| is_single && !chat.is_empty())
        {
            // To name the text of its messages is to name the chat.
            let is_text = |name: &&str| {
                let keys = within(name, chat).map(|keys| keys.split('.'));
                keys.is_some_and(|mut keys| {
                    keys.all(|key| key == "message" || CONTENT_KEYS.contains(&key))
                })
            };
            if names
                .iter()
                .copied()
                .filter(is_text)
                .any(|name| selection.has(name))
            {
                return Ok(Selection::of_chats(chat));
            }
            selection.has_chats |= selection.has(chat) || selection.is_above(chat);
        }
        // In a document, one long field may come before the other.
        let may_come = !self.sample.is_whole && !self.has_rows && !names.is_empty();
        selection.has_chats |= self.has_only_failures();
        if may_come || self.has_only_failures() || names.iter().any(|name| selection.has(name)) {
            return Ok(selection);
        }
        Err(Cause::NoSuchField {
            wanted: wanted.to_owned(),
            fields: names
                .into_iter()
                .filter(|n| !n.is_empty())
                .map(String::from)
                .collect(),
            has_boards: self.cells() > 0,
        })
    }

    /// The one field in the first of several ranks that has any.
    fn likeliest(
        &self,
        pick: Pick,
        with_boards: &Names<'_>,
        others: &[String],
    ) -> Result<Option<Selection>, Cause> {
        if pick == Pick::Answer && self.has_only_failures() {
            return Ok(Some(Selection::of_chats("")));
        }
        let (chats, names) = (self.chats(), self.names());
        let others = Vec::from_iter(
            others
                .iter()
                .map(|name| Selection::new(name, &names, &self.columns, true)),
        );
        let is_in_chat = |name: &str, chat: &str| name == chat || within(name, chat).is_some();
        let is_free = |name: &&str| {
            !others.iter().any(|other| other.has(name))
                && !chats.keys().any(|chat| is_in_chat(name, chat))
        };
        let chats_that = |needs_boards: bool, suits: fn(&Chats) -> bool| {
            let has_boards = |chat: &str| with_boards.iter().any(|name| is_in_chat(name, chat));
            let chosen = chats
                .iter()
                .filter(|(chat, kinds)| suits(kinds) && (!needs_boards || has_boards(chat)));
            Vec::from_iter(chosen.map(|(chat, _)| *chat))
        };
        let plain = Vec::from_iter(with_boards.iter().copied().filter(is_free));
        let unsure = Vec::from_iter(plain.iter().map(|&name| name.to_owned()));
        let ranks = if pick == Pick::Answer {
            let texts = self.tallies.values().filter(|tally| {
                tally.objects + tally.lists == 0
                    && is_free(&&*tally.name)
                    && !is_never_a_reply(&tally.name)
            });
            // They count even if they are empty, since the replies so far may all have failed.
            let named = texts.clone().map(|tally| &*tally.name);
            let named = Names::from_iter(named.filter(|name| ends_like_reply(name)));
            let mut rivals = plain.clone();
            rivals.retain(|name| !is_never_a_reply(name));
            // A stored solution must not stand in for them.
            if rivals.iter().any(|name| !is_named_like(name, REPLIES)) {
                rivals.extend(named.iter().filter(|name| !plain.contains(name)));
                rivals.extend(chats_that(false, |kinds| kinds.ending_in_reply > 0));
            }
            // Nor must a chat that has other boards than they do, such as a judge's.
            let mut replied = chats_that(true, |kinds| kinds.ending_in_reply > 0);
            if let [chat] = replied[..] {
                replied.extend(
                    named
                        .iter()
                        .filter(|name| self.has_other_boards(name, chat)),
                );
            }
            // The start of a long log may show nothing but ids and excuses.
            let is_likely = |name: &str| match self.sample.is_whole {
                _ if CONTENT_KEYS.contains(&name) => true,
                true => unsure.is_empty(),
                false => is_named_for_reply(name),
            };
            let wordiest = texts
                .filter(|tally| match named.is_empty() {
                    true => tally.text_length > 0 && is_likely(&tally.name),
                    false => named.contains(&*tally.name),
                })
                .max_by_key(|tally| tally.text_length)
                .filter(|_| self.in_lines.is_empty());
            vec![
                replied,
                rivals,
                chats_that(false, |kinds| kinds.ending_in_reply > 0),
                chats_that(false, |kinds| kinds.with_reply > 0),
                Vec::from_iter(wordiest.map(|tally| &*tally.name)),
            ]
        } else {
            vec![
                chats_that(true, |kinds| {
                    kinds.with_prompt > 0 && kinds.ending_in_reply == 0
                }),
                chats_that(true, |kinds| kinds.with_prompt > 0),
                plain,
            ]
        };
        match ranks
            .iter()
            .find(|rank| !rank.is_empty())
            .map(Vec::as_slice)
        {
            None if pick == Pick::Answer && !unsure.is_empty() => {
                Err(Cause::UnclearAnswers(unsure))
            }
            None if pick == Pick::Answer && self.requests > 0 && !self.sample.is_whole => {
                Ok(Some(Selection::of_chats("")))
            }
            None => Ok(None),
            Some([only]) if chats.contains_key(only) => Ok(Some(Selection::of_chats(only))),
            Some([only]) => Ok(Some(Selection::new(only, &names, &self.columns, true))),
            Some(several) => {
                let names = several.iter().map(|&name| name.into()).collect();
                let all_have_boards =
                    pick != Pick::Answer || several.iter().all(|name| with_boards.contains(name));
                Err(if all_have_boards {
                    Cause::SeveralFields(names)
                } else {
                    Cause::UnclearAnswers(names)
                })
            }
        }
    }
}

/// Whether a field with this name holds what a model wrote, or an answer.
pub(crate) fn is_named_for_reply(name: &str) -> bool {
    is_named_like(name, REPLIES)
        || is_named_like(name, &["answer", "solution"])
        || is_named_for_reasoning(name)
}

fn ends_like_reply(name: &str) -> bool {
    REPLIES.iter().any(|last| name.ends_with(last))
}

fn is_never_a_reply(name: &str) -> bool {
    is_named_for_reasoning(name) || is_named_like(name, &["summary", "error"])
}

pub(super) fn is_named_like(name: &str, parts: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    parts.iter().any(|part| name.contains(part))
}

/// The keys that lead on from `outer` to `name`, if that lies within it.
fn within<'n>(name: &'n str, outer: &str) -> Option<&'n str> {
    let rest = name.strip_prefix(outer)?;
    rest.strip_prefix('.')
        .or(Some(rest).filter(|rest| outer.is_empty() && !rest.is_empty()))
}
