//! What one field held in a sample, and the role that this earns it.

use std::collections::BTreeSet;

use gridlint_text::{
    Chat, Draft, FEWEST_CELLS, Flaw, Found, Kind, Notation, Reply, Speaker, Value, is_figure,
    wording,
};

use super::choice::is_named_like;
use super::{Role, is_named_for_reply};
use crate::walk::{Level, Path};

#[derive(Default)]
pub(super) struct Tally {
    pub name: String,
    pub last: String,
    pub parent: String,
    pub level: Level,
    pub values: usize,
    pub objects: usize,
    /// Values that are a board and nothing else.
    pub bare: usize,
    /// Values with a board among words.
    worded: usize,
    wordings: BTreeSet<u64>,
    /// Values that are plainly no board, and no gap where one was.
    others: usize,
    /// Values that are numbers with about as many digits as a small board.
    figures: usize,
    has_numbers: bool,
    /// Whether any value has a digit, or holds other values.
    pub has_data: bool,
    is_named_for_mask: bool,
    /// The bytes of its texts.
    pub text_length: usize,
    pub chats: Chats,
    pub lists: usize,
    /// Those of them that are cells or rows, and no collection of other things.
    plain_lists: usize,
    /// How many single values its lists are made of.
    leaf_counts: BTreeSet<usize>,
    /// Its boards and near misses, each with the number of its record.
    pub found: Vec<(u64, Found)>,
}

/// How many of a field's values are chats, and of what kind.
#[derive(Default)]
pub(super) struct Chats {
    pub count: usize,
    pub with_prompt: usize,
    pub with_reply: usize,
    pub ending_in_reply: usize,
}

impl Tally {
    /// A field with no name goes by that of its `file`.
    pub fn at(path: &Path, file: &str) -> Self {
        let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = if path.name().is_empty() {
            file
        } else {
            path.name()
        };
        Self {
            is_named_for_mask: is_named_like(name, &["mask", "weight", "correct"]),
            name: path.name().to_owned(),
            last: path.last().to_owned(),
            parent: path.parent().to_owned(),
            level: path.level,
            ..Self::default()
        }
    }

    pub fn count(&mut self, value: &Value<'_>, found: &[Found], notation: &Notation) {
        let text = value.bytes().unwrap_or_default();
        let is_long_figure = match value {
            Value::Number(number) => number.log10() >= FEWEST_CELLS as f64,
            _ => text.len() >= FEWEST_CELLS && is_figure(text),
        };
        self.values += 1;
        self.text_length += text.len();
        if let Some(chat) = Chat::of(value) {
            self.chats.count += 1;
            self.chats.with_prompt += usize::from(chat.is_asked());
            self.chats.with_reply += usize::from(chat.has(Speaker::Assistant));
            self.chats.ending_in_reply += usize::from(chat.ends_in_reply());
        } else if !self.level.is_in_chat && Reply::are_in(&self.last, value) {
            self.chats.count += 1;
            self.chats.with_reply += 1;
            self.chats.ending_in_reply += 1;
        }
        self.has_numbers |= matches!(value, Value::Numeral(_) | Value::Number(_));
        self.has_data |= matches!(value, Value::Number(_) | Value::Flag(_))
            || value.members().is_some_and(|members| !members.is_empty())
            || text.iter().any(u8::is_ascii_digit);
        self.figures += usize::from(is_long_figure);
        match (value, found.iter().find(|found| found.is_board())) {
            (Value::Object(_), None) => self.objects += 1,
            (_, Some(board)) if board.is_among_words => {
                self.worded += 1;
                self.wordings.extend(wording(text, notation));
            }
            (_, Some(_)) => self.bare += 1,
            (Value::Numeral(_) | Value::Number(_), None) => self.others += 1,
            (Value::List(_), None) => {}
            (_, None) => self.others += usize::from(found.is_empty()),
        }
        if let Value::List(_) = value {
            self.lists += 1;
            self.plain_lists += usize::from(!found.is_empty());
            self.leaf_counts.insert(value.leaf_count());
        }
    }

    fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.found.iter().filter_map(|(_, found)| found.draft())
    }

    pub fn has_boards(&self) -> bool {
        self.bare + self.worded > 0
    }

    pub fn is_board_sized(&self, size: usize) -> bool {
        !self.found.is_empty() || self.leaf_counts.contains(&(size * size))
    }

    /// Whether it holds masks or one-hot arrays, which only mean something beside boards.
    pub fn holds_masks(&self) -> bool {
        let is_binary = |(_, found): &(u64, Found)| match &found.kind {
            Kind::Board(draft) => draft.is_binary(),
            kind => matches!(kind, Kind::Near(Flaw::OneHot)),
        };
        // One sparse board with nothing but ones may be a test case.
        let is_proven = self.drafts().any(Draft::is_mask) || self.drafts().count() != 1;
        // A model may answer with nothing but ones, and only a name tells that from a mask that hides nothing.
        let may_be_answers = self.drafts().next().is_some()
            && (is_named_for_reply(&self.name) || self.drafts().all(Draft::is_full));
        !self.found.is_empty()
            && self.found.iter().all(is_binary)
            && is_proven
            && (self.is_named_for_mask || !may_be_answers)
    }

    /// Whether it holds the cells of a rule, such as the labels of regions, which may look like a board.
    pub fn holds_clues(&self) -> bool {
        self.level.topic.is_rule() && !self.found.iter().any(|(_, found)| found.is_puzzle())
    }

    /// Its role if it is side data, beside boards whose largest has this size.
    pub fn side_role(&self, largest: usize) -> Option<Role> {
        let misfits = self
            .drafts()
            .filter(|draft| draft.is_only_a_figure(largest));
        // One string alone may as well be a board that was cut short.
        let are_ids = self.figures > 0
            && (self.values > 1 || self.has_numbers)
            && self.figures + self.others >= self.values
            && self.drafts().all(Draft::is_figure)
            && 2 * misfits.count() >= self.drafts().count();
        // A few values of many that are shaped like a smaller board make no column of boards.
        let is_chance = self.has_boards()
            && self.others > self.bare + self.worded
            && !self.found.iter().any(|(_, found)| found.is_puzzle())
            && self.drafts().all(|draft| draft.size() < largest);
        // Lists of many lengths, of which a few happen to be a board's.
        let are_steps = self.plain_lists > 2 * self.drafts().count() && self.leaf_counts.len() > 1;
        if self.level.is_system_message
            || self.holds_clues()
            || (are_steps && !self.found.is_empty())
        {
            Some(Role::Ignored)
        } else if are_ids || self.holds_masks() {
            Some(Role::Side)
        } else {
            is_chance.then_some(Role::Searched)
        }
    }

    /// Its role, if it is no side data and the sample shows enough of it.
    pub fn role(&self) -> Option<Role> {
        // A list of mixed things is not a column of boards.
        let least = if self.level.is_item {
            self.others + self.objects
        } else {
            0
        };
        let is_top_list = self.lists > 0 && self.name.is_empty() && !self.level.is_item;
        let is_mostly_boards = self.bare + self.worded >= self.others + usize::from(least > 0);
        if self.bare > least && !self.level.is_in_chat {
            Some(Role::Boards)
        } else if (self.has_boards() && (is_mostly_boards || self.level.is_in_chat)) || is_top_list
        {
            Some(Role::Text(self.wordings.clone()))
        } else {
            (self.values > 1 || self.has_boards()).then_some(Role::Searched)
        }
    }
}
