//! Boards in strings that a program already holds, one in each.

use std::sync::Arc;

use gridlint::phrase;
use gridlint::{Board, Error, Rules};

use crate::thresholds::{CLASSIC, TEXT_LIMIT};
use crate::{Flaw, Found, Habits, Kind, Notation, Pick, Puzzle, Value, classify, parse};

/// Strings enough to show the size and the symbols.
const SAMPLE_BYTES: usize = 16 << 10;

/// Reads one board from each string of a batch, in which all have one size.
pub struct StringReader {
    habits: Habits,
    pick: Pick,
}

impl StringReader {
    /// Works out from the first of `strings` whatever `notation` leaves open, as for a file.
    pub fn new<'a>(
        strings: impl Iterator<Item = &'a [u8]>,
        notation: &Notation,
        pick: Pick,
    ) -> Self {
        let mut bytes = 0;
        let strings = strings
            .filter(|text| text.len() <= TEXT_LIMIT)
            .take_while(|text| {
                bytes += text.len() + 1;
                bytes - text.len() <= SAMPLE_BYTES
            });
        let found: Vec<Found> = strings.map(|text| pick.from(text, notation)).collect();
        Self::taught_by(&found, notation, pick)
    }

    fn taught_by(found: &[Found], notation: &Notation, pick: Pick) -> Self {
        let sample: Vec<(u64, &Found)> = (0..).zip(found).collect();
        let mut notation = notation.clone();
        notation.size = Some(Habits::learn(&sample, &notation, false).size());
        let habits = Habits::learn(&sample, &notation, false);
        Self { habits, pick }
    }

    /// The size of the boards.
    pub fn size(&self) -> usize {
        self.habits.size()
    }

    /// Whether a string that a kernel takes for a board is read as that board.
    pub fn agrees_with_kernels(&self) -> bool {
        self.size() <= CLASSIC && self.habits.is_usual_for(self.size())
    }

    /// The board in `text`, under `rules` of the reader's [size](Self::size). If it has rules of its
    /// own, and then it may have any size, `board_of` is asked for it.
    pub fn read(
        &self,
        text: &[u8],
        rules: &Rules,
        board_of: impl FnOnce(Arc<Puzzle>) -> Board,
    ) -> Result<Board, Flaw> {
        if self.habits.is_plain(text) {
            return parse(text, rules);
        } else if text.len() > TEXT_LIMIT {
            return Err(Flaw::TooLong);
        }
        let found = self.pick.from(text, self.habits.notation());
        match found.kind {
            Kind::Puzzle(puzzle) => puzzle.map(board_of),
            _ => self.plain_board(&found, rules),
        }
    }

    /// The only board of a text or a list that stands by itself, under the rules that `rules_for` gives its size.
    /// A puzzle has its own, and a player's entries.
    pub fn read_alone(
        value: &Value<'_>,
        notation: &Notation,
        rules_for: impl FnOnce(usize) -> Result<Rules, Error>,
    ) -> Result<Board, Flaw> {
        let find = |notation: &Notation| match value.bytes() {
            Some(text) if text.len() > TEXT_LIMIT => Found::of(Kind::Scrap(Flaw::TooLong)),
            Some(text) => Pick::Only.among(text, notation),
            None => classify(value, notation).pop().unwrap_or_else(|| {
                let what = phrase!("a list of several boards or of other things");
                Found::of(Kind::Scrap(Flaw::NotABoard(what)))
            }),
        };
        let reader = Self::taught_by(&[find(notation)], notation, Pick::Only);
        let rules = rules_for(reader.size())?;
        let found = find(reader.habits.notation());
        match found.kind {
            Kind::Puzzle(puzzle) => Ok(puzzle?.played.clone()),
            _ => reader.plain_board(&found, &rules),
        }
    }

    fn plain_board(&self, found: &Found, rules: &Rules) -> Result<Board, Flaw> {
        let mut cells = Vec::new();
        self.habits.read(found, &mut cells)?;
        parse(&cells, rules)
    }

    /// The values of the board in `text`, whatever its size.
    pub fn read_any_size(&self, text: &[u8]) -> Option<Vec<u8>> {
        let notation = Notation {
            size: None,
            ..self.habits.notation().clone()
        };
        let found = (text.len() <= TEXT_LIMIT).then(|| self.pick.from(text, &notation))?;
        self.habits.values_of(&found).ok()
    }

    /// How the strings write boards.
    pub fn habits(&self) -> &Habits {
        &self.habits
    }
}
