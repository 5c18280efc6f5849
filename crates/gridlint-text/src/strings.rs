//! Boards in strings that a program already holds, one in each.

use gridlint::{Board, Rules};

use crate::{Flaw, Found, Habits, Notation, Pick, TEXT_LIMIT};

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
        let sample: Vec<(u64, &Found)> = (0..).zip(&found).collect();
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
        let blank = vec![b'.'; self.size().pow(2)];
        self.habits.notation().plain_size(&blank).is_some()
    }

    /// The board in `text`, under `rules` of the reader's [size](Self::size).
    pub fn read(&self, text: &[u8], rules: &Rules) -> Result<Board, Flaw> {
        let parse = |cells| {
            Board::parse(&String::from_utf8_lossy(cells), rules)
                .map_err(|e| Flaw::Syntax(e.to_string()))
        };
        if self.habits.notation().plain_size(text) == Some(rules.size()) {
            return parse(text);
        }
        if text.len() > TEXT_LIMIT {
            return Err(Flaw::NotABoard("a text of more than 16 MiB".into()));
        }
        let mut cells = Vec::new();
        let found = self.pick.from(text, self.habits.notation());
        self.habits.read(&found, &mut cells).transpose()?;
        parse(&cells)
    }
}
