//! The entries of one batch, in a form that can leave the thread that read them.

use std::collections::VecDeque;
use std::sync::Arc;

use gridlint::{Board, Label, Rules};
use gridlint_read::{Batch, Entry, Flaw, Habits, Origin, Reasoning, Stated, Tag, Use};

use crate::input;

/// The places of the labels that a column asks for.
pub const ID: usize = 0;
pub const GROUP: usize = 1;
pub const PLAIN_ID: usize = 2;

pub struct Item {
    pub place: Place,
    pub has_field: bool,
    /// Whether it is one more answer in the record of the item before.
    pub is_sibling: bool,
    pub id: Option<Tag>,
    /// Whether it has a field `id`, whichever is taken for its id.
    pub has_plain_id: bool,
    pub group: Option<Label>,
    /// What its record states: rules that are not checked, and reasoning that its prompt opens.
    pub stated: Option<Arc<Stated>>,
    pub content: Content,
}

#[derive(Clone)]
pub struct Place {
    pub origin: Arc<Origin>,
    pub line: u64,
}

pub enum Content {
    Board(Board),
    Reply(Box<[u8]>, Arc<Habits>),
    Flawed(Flaw),
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&input::place(&self.origin, self.line, None))
    }
}

impl Item {
    fn new(origin: &Arc<Origin>, line: u64, has_field: bool, content: Content) -> Self {
        let origin = Arc::clone(origin);
        Self {
            place: Place { origin, line },
            has_field,
            is_sibling: false,
            id: None,
            has_plain_id: false,
            group: None,
            stated: None,
            content,
        }
    }

    /// Its board, as an answer to `puzzle` that `starts_in` some reasoning.
    pub fn answer_to(&self, puzzle: &Board, starts_in: Reasoning) -> Result<Board, Flaw> {
        match &self.content {
            Content::Reply(text, habits) => habits.read_answer(text, puzzle, starts_in),
            Content::Board(_) if starts_in != Reasoning::Closed => Err(Flaw::OnlyReasoning),
            Content::Board(board) if board.rules() == puzzle.rules() => Ok(board.clone()),
            Content::Board(board) => (board.with_rules(puzzle.rules()))
                .map_err(|_| Flaw::cell_count(board.values().len(), puzzle.rules().size())),
            Content::Flawed(flaw) => Err(flaw.clone()),
        }
    }

    /// Its id, unless that is missing or empty.
    pub fn id(&self) -> Option<&Label> {
        Some(&self.id.as_ref()?.value).filter(|id| !matches!(id, Label::Null))
    }

    /// Whether it is only a blank line.
    pub fn is_blank(&self) -> bool {
        matches!(self.content, Content::Flawed(Flaw::Empty)) && !self.has_field
    }
}

impl Content {
    fn of(entry: Entry<'_>, habits: &Arc<Habits>) -> Self {
        let board = || entry.board().map_or_else(Self::Flawed, Self::Board);
        entry
            .reply()
            .map_or_else(board, |text| Self::Reply(text.into(), Arc::clone(habits)))
    }
}

/// Classic boards that have a record and no label to themselves lie end to end, as a kernel takes them.
pub struct Items {
    pub origin: Arc<Origin>,
    /// That of the first.
    pub field: Option<String>,
    /// Whether the plan of their file has a field of answers.
    pub has_answers: bool,
    lines: Vec<u64>,
    values: Vec<[u8; 81]>,
    /// The index of each other item, which has no values.
    others: VecDeque<(usize, Item)>,
    next: usize,
}

impl Items {
    pub fn of(batch: &Batch<'_>) -> Self {
        let origin = Arc::clone(batch.origin());
        let (ids, groups) = (batch.tags(ID), batch.tags(GROUP));
        let are_plain = batch.rules().any(|rules| rules == Rules::CLASSIC)
            && !batch.has_statements()
            && ids.is_empty()
            && groups.is_empty()
            && !batch.entries().any(Entry::is_sibling);
        let (mut values, mut others) = (Vec::new(), VecDeque::new());
        values.reserve(usize::from(are_plain) * batch.entries().len());
        for (index, entry) in batch.entries().enumerate() {
            let cells = entry.cells().as_array().filter(|_| are_plain);
            values.extend(are_plain.then(|| *cells.unwrap_or(&[0; 81])));
            if cells.is_none() {
                let tag = |tags: &[Option<Tag>]| tags.get(index).cloned().flatten();
                let item = Item {
                    is_sibling: entry.is_sibling(),
                    stated: batch.stated(index).cloned(),
                    id: tag(ids),
                    has_plain_id: tag(batch.tags(PLAIN_ID)).is_some(),
                    group: tag(groups).map(|tag| tag.value),
                    ..Item::new(
                        &origin,
                        entry.line(),
                        entry.field().is_some(),
                        Content::of(entry, batch.habits()),
                    )
                };
                others.push_back((index, item));
            }
        }
        // A dot comes before the digits, and so becomes 0 too.
        for cell in values.as_flattened_mut() {
            *cell = cell.saturating_sub(b'0');
        }
        Self {
            origin,
            field: batch
                .entries()
                .next()
                .and_then(|entry| entry.field().map(String::from)),
            has_answers: batch.plan().has(Use::Answer) || batch.has_chats(),
            lines: batch.entries().map(|entry| entry.line()).collect(),
            values,
            others,
            next: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len() - self.next
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The classic boards that come next.
    pub fn classic(&self) -> &[[u8; 81]] {
        let end = self
            .others
            .front()
            .map_or(self.lines.len(), |(index, _)| *index);
        self.values.get(self.next..end).unwrap_or_default()
    }

    pub fn pass_classic(&mut self, count: usize) {
        self.next += count;
    }

    /// The next, unless it is one of the [classic](Self::classic) boards.
    pub fn other(&self) -> Option<&Item> {
        let (index, item) = self.others.front()?;
        (*index == self.next).then_some(item)
    }

    pub fn pop(&mut self) -> Option<Item> {
        let item = match self.classic().first() {
            None => self.others.pop_front()?.1,
            Some(values) => {
                let flawed =
                    |error: gridlint::Error| Content::Flawed(Flaw::Syntax(error.to_string()));
                let content =
                    Board::from_values(values, &Rules::CLASSIC).map_or_else(flawed, Content::Board);
                Item::new(
                    &self.origin,
                    self.lines[self.next],
                    self.field.is_some(),
                    content,
                )
            }
        };
        self.next += 1;
        Some(item)
    }
}
