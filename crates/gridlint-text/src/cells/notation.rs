use std::sync::Arc;

use gridlint::Rules;
use gridlint::phrase;

use super::symbols::Symbols;
use crate::thresholds::{CLASSIC_CELLS, LARGEST, USUAL_SIZES};
use crate::{Message, Rulebook, Setting};

/// What is known about how boards are written.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    /// The size of every board.
    pub size: Option<usize>,
    /// The size of most boards, once a sample has shown it.
    pub usual_size: Option<usize>,
    /// The sizes that have no boxes, and that the fields of a sample give regions for.
    pub jigsaw_sizes: Vec<usize>,
    /// The characters that stand for digits.
    pub symbols: Option<Symbols>,
    /// Subtracted from cells that are written as numbers.
    pub offset: i64,
    /// What is said about the rules.
    pub rulebook: Arc<Rulebook>,
}

impl Notation {
    /// The notation for boards with these rules, if the symbols suit them.
    pub fn new(
        rules: Option<&Rules>,
        symbols: Option<Symbols>,
        offset: i64,
    ) -> Result<Self, Message> {
        let size = match (rules, symbols.as_ref().and_then(Symbols::size)) {
            (Some(rules), Some(count)) if count != rules.size() => {
                let size = rules.size();
                let why = phrase!(
                    "there are {count} digits, but the boards have {size}",
                    count,
                    size
                );
                return Err(Message::from(why).about(Setting::Symbols(None)));
            }
            (None, Some(count)) => Some(Rules::for_size(count).map_err(Message::from)?.size()),
            (rules, _) => rules.map(Rules::size),
        };
        Ok(Self {
            size,
            symbols,
            offset,
            ..Self::default()
        })
    }

    pub(crate) fn given_symbols(&self) -> &[u8] {
        self.symbols.as_ref().map_or(&[], |symbols| &symbols.0)
    }

    #[inline]
    pub(crate) fn is_given(&self, byte: u8) -> bool {
        self.symbols.is_some() && self.given_symbols().contains(&byte.to_ascii_uppercase())
    }

    /// Whether a board can have this side.
    pub(crate) fn allows(&self, size: usize) -> bool {
        self.is_likely(size) || (size <= LARGEST && Rules::for_size(size).is_ok())
    }

    /// Whether this side needs no proof, so that cells in its shape are a board whatever their digits.
    pub fn is_likely(&self, size: usize) -> bool {
        self.size == Some(size) || USUAL_SIZES.contains(&size) || self.jigsaw_sizes.contains(&size)
    }

    /// The side of a board with this many cells.
    pub(crate) fn side_of(&self, cells: usize) -> Option<usize> {
        Some(cells.isqrt()).filter(|&size| size * size == cells && self.allows(size))
    }

    /// The cells of each board, if this many make classic boards, or one or two of another size.
    pub fn cells_per_board(&self, cells: usize) -> Option<usize> {
        let classic = Some(CLASSIC_CELLS).filter(|&area| cells > 0 && cells.is_multiple_of(area));
        let halves = Some(cells / 2).filter(|half| 2 * half == cells);
        let mut areas = [classic, Some(cells), halves].into_iter().flatten();
        areas.find(|&area| {
            self.side_of(area)
                .is_some_and(|s| self.size.is_none_or(|size| size == s))
        })
    }

    /// The same, for boards of this size alone.
    pub(crate) fn for_size(&self, size: usize) -> Self {
        let size = Some(size);
        Self {
            size,
            ..self.clone()
        }
    }
}
