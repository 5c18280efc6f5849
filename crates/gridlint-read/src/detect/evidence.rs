//! What one field held in a sample, and what that leads one to expect of it.

use std::collections::BTreeSet;

use gridlint_text::thresholds::FEWEST_CELLS;
use gridlint_text::{
    Chat, Found, Moves, Notation, Reply, Speaker, Value, is_figure, is_named_for_reasoning,
    is_named_like, wording,
};

use crate::path::Path;
use crate::plan::Expected;

/// Parts of the names of fields that hold a model's reply.
pub(super) const REPLIES: &[&str] = &[
    "reply",
    "replies",
    "response",
    "completion",
    "output",
    "prediction",
    "generation",
];

/// So many more of a field's values may be no game than are one.
const TRIED_AS_GAMES: usize = 4;

/// Whether a field with this name holds what a model wrote, or an answer.
pub(crate) fn is_named_for_reply(name: &str) -> bool {
    is_named_like(name, REPLIES)
        || is_named_like(name, &["answer", "solution"])
        || is_named_for_reasoning(name)
}

#[derive(Default)]
pub(super) struct Evidence {
    pub path: Path,
    /// How many fields the sample had shown before it.
    pub order: usize,
    pub values: usize,
    pub objects: usize,
    pub lists: usize,
    /// The bytes of its texts.
    pub text_length: usize,
    /// Whether any value has a digit, or holds other values.
    pub has_data: bool,
    pub chats: Chats,
    /// Values that are the moves of a game, and no chat.
    games: usize,
    /// Its boards and near misses, each with the number of its record.
    pub found: Vec<(u64, Found)>,
    /// Values that are a board and nothing else.
    bare: usize,
    /// Values with a board among words.
    pub worded: usize,
    wordings: BTreeSet<u64>,
    /// Values that are plainly no board, and no gap where one was.
    others: usize,
    /// Values that are numbers with about as many digits as a small board.
    figures: usize,
    has_numbers: bool,
    /// The lists that are cells or rows, and no collection of other things.
    plain_lists: usize,
    /// How many single values its lists are made of.
    leaf_counts: BTreeSet<usize>,
}

/// How many of a field's values are chats, and of what kind.
#[derive(Default)]
pub(super) struct Chats {
    pub count: usize,
    pub with_prompt: usize,
    pub with_reply: usize,
    pub ending_in_reply: usize,
}

impl Evidence {
    pub fn new(path: &Path, order: usize) -> Self {
        Self {
            path: path.clone(),
            order,
            ..Self::default()
        }
    }

    pub fn name(&self) -> &str {
        &self.path.name
    }

    /// Notes a value of this `record`, and what was found in it.
    pub fn add(&mut self, value: &Value<'_>, found: Vec<Found>, record: u64, notation: &Notation) {
        let text = value.bytes().unwrap_or_default();
        let is_number = matches!(value, Value::Numeral(_) | Value::Number(_));
        self.values += 1;
        self.text_length += text.len();
        let chat = Chat::of(value).map(|chat| {
            [
                chat.is_asked(),
                chat.has(Speaker::Assistant),
                chat.ends_in_reply(),
            ]
        });
        let response = || {
            (self.path.speaker.is_none() && Reply::are_in(&self.path.own, value))
                .then_some([false, true, true])
        };
        if let Some([is_asked, has_reply, ends_in_reply]) = chat.or_else(response) {
            self.chats.count += 1;
            self.chats.with_prompt += usize::from(is_asked);
            self.chats.with_reply += usize::from(has_reply);
            self.chats.ending_in_reply += usize::from(ends_in_reply);
        }
        // The first few values show it, and most fields are not worth a longer look.
        if self.values <= 2 * self.games + TRIED_AS_GAMES && self.path.speaker.is_none() {
            self.games += usize::from(match value {
                Value::Text(text) => Moves::are_in_text(text, notation),
                _ => Moves::of_list(value, notation).is_some(),
            });
        }
        self.has_numbers |= is_number;
        self.has_data |= is_number
            || matches!(value, Value::Flag(_))
            || value.members().is_some_and(|members| !members.is_empty())
            || text.iter().any(u8::is_ascii_digit);
        self.figures += usize::from(match value {
            Value::Number(number) => number.log10() >= FEWEST_CELLS as f64,
            _ => text.len() >= FEWEST_CELLS && is_figure(text),
        });
        match (value, found.iter().find(|found| found.is_board())) {
            (Value::Object(_), None) => self.objects += 1,
            (_, Some(board)) if board.is_among_words() => {
                self.worded += 1;
                self.wordings.extend(wording(text, notation));
            }
            (_, Some(_)) => self.bare += 1,
            (Value::List(_), None) => {}
            (_, None) => self.others += usize::from(is_number || found.is_empty()),
        }
        if let Value::List(_) = value {
            self.lists += 1;
            self.plain_lists += usize::from(!found.is_empty());
            self.leaf_counts.insert(value.leaf_count());
        }
        self.found.extend(
            found
                .into_iter()
                .filter(Found::is_meant)
                .map(|found| (record, found.into_sample())),
        );
    }

    pub fn boards(&self) -> impl Iterator<Item = &Found> + Clone {
        self.found
            .iter()
            .map(|(_, found)| found)
            .filter(|found| found.is_plain_board())
    }

    /// Whether most of its values are the moves of a game.
    pub fn has_games(&self) -> bool {
        self.games > 0 && 2 * self.games >= self.values
    }

    pub fn has_boards(&self) -> bool {
        self.bare + self.worded > 0
    }

    pub fn has_puzzles(&self) -> bool {
        self.found.iter().any(|(_, found)| found.is_puzzle())
    }

    pub fn is_board_sized(&self, size: usize) -> bool {
        !self.found.is_empty() || self.leaf_counts.contains(&(size * size))
    }

    /// Whether it holds masks or one-hot arrays, which only mean something beside boards. With no name
    /// of its own, it goes by that of its `file`.
    pub fn holds_masks(&self, file: &str) -> bool {
        if self.found.is_empty() || !self.found.iter().all(|(_, found)| found.is_binary()) {
            return false;
        }
        let name = Some(self.name())
            .filter(|name| !name.is_empty())
            .or(file.rsplit(['/', '\\']).next());
        // One sparse board with nothing but ones may be a test case.
        let is_proven = self.boards().any(Found::is_dense) || self.boards().count() != 1;
        // A model may answer with nothing but ones, and only a name tells that from a mask that hides nothing.
        let may_be_answers = self.boards().next().is_some()
            && (is_named_for_reply(self.name()) || self.boards().all(Found::is_full));
        is_proven
            && (!may_be_answers
                || is_named_like(name.unwrap_or_default(), &["mask", "weight", "correct"]))
    }

    /// Whether its boards are only examples in a system message, or the cells of a rule, such as the labels of regions.
    pub fn is_ignored(&self) -> bool {
        self.path.speaker == Some(Speaker::System)
            || (self.path.topic.is_rule() && !self.has_puzzles())
    }

    /// What is expected of it if it is side data, beside boards whose largest has this size.
    pub fn as_side_data(&self, largest: usize, file: &str) -> Option<Expected> {
        let boards = self.boards().count();
        let misfits = self
            .boards()
            .filter(|board| board.is_only_a_figure(largest));
        // One string alone may as well be a board that was cut short.
        let are_ids = self.figures > 0
            && (self.values > 1 || self.has_numbers)
            && self.figures + self.others >= self.values
            && self.boards().all(Found::is_figure)
            && 2 * misfits.count() >= boards;
        // A few values of many that are shaped like a smaller board make no column of boards.
        let is_chance = self.has_boards()
            && self.others > self.bare + self.worded
            && !self.has_puzzles()
            && self.boards().all(|board| board.size < largest);
        // Lists of many lengths, of which a few happen to be a board's.
        let are_steps =
            self.plain_lists > 2 * boards && self.leaf_counts.len() > 1 && !self.found.is_empty();
        if self.is_ignored() || are_steps {
            Some(Expected::Ignored)
        } else if are_ids || self.holds_masks(file) {
            Some(Expected::SideData)
        } else {
            is_chance.then_some(Expected::Anything)
        }
    }

    /// What is expected of it, if it is no side data and the sample shows enough of it.
    pub fn expected(&self) -> Option<Expected> {
        // A list of mixed things is not a column of boards.
        let least = usize::from(self.path.is_item()) * (self.others + self.objects);
        let is_top_list = self.lists > 0 && self.path.key.is_empty();
        let is_in_chat = self.path.speaker.is_some();
        let is_mostly_boards = self.bare + self.worded >= self.others + usize::from(least > 0);
        if self.bare > least && !is_in_chat {
            Some(Expected::Boards)
        } else if (self.has_boards() && (is_mostly_boards || is_in_chat)) || is_top_list {
            Some(Expected::Text(self.wordings.clone()))
        } else {
            (self.values > 1 || self.has_boards()).then_some(Expected::Anything)
        }
    }
}
