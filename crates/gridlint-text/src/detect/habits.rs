//! What the boards of one file have in common, as a sample of them shows it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::signs::spelling_of;
use crate::cells::{Slot, fold, is_mark};
use crate::grid::{count_plain_lines, is_plain};
use crate::thresholds::CLASSIC;
use crate::{Arrangement, Flaw, Found, Kind, Notation, Pick, Spelling};

/// The sizes, symbols and blanks of a file. They turn what is found into boards.
#[derive(Clone, Debug)]
pub struct Habits {
    notation: Notation,
    size: usize,
    other_sizes: OtherSizes,
    spellings: Vec<(usize, Result<Spelling, Flaw>)>,
    /// Whether boards of the usual size are written as `Board::parse` takes them.
    is_usual: bool,
    blanks: Vec<u8>,
}

/// What a run of cells is, whose length is that of a board of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OtherSizes {
    CutShort,
    /// A board, unless the user has given the size.
    Mixed,
    /// A board, since an answer need only have the size of its puzzle.
    Any,
}

impl Default for Habits {
    fn default() -> Self {
        Self::learn(&[], &Notation::default(), false)
    }
}

impl Habits {
    /// Learns from what was found in a sample, each with the number of its record.
    pub fn learn(sample: &[(u64, &Found)], notation: &Notation, mixes_sizes: bool) -> Self {
        let (mut by_size, mut written) = (BTreeMap::<_, Vec<_>>::new(), [false; 256]);
        for (_, board) in sample.iter().filter(|(_, found)| found.is_plain_board()) {
            by_size.entry(board.size).or_default().push(*board);
            if board.slots.iter().any(|slot| slot.is_filled()) {
                (board.slots.iter()).for_each(|slot| written[usize::from(slot.0)] = true);
            }
        }
        let mut habits = Self {
            notation: notation.clone(),
            size: CLASSIC,
            other_sizes: OtherSizes::CutShort,
            spellings: by_size
                .iter()
                .map(|(&size, boards)| (size, spelling_of(boards, size, notation)))
                .collect(),
            is_usual: false,
            blanks: (0..=u8::MAX)
                .filter(|&code| written[usize::from(code)] && Slot(code).is_written_blank())
                .collect(),
        };
        // The most cells, and not the most boards: what is cut short is smaller than the rest.
        let (mut areas, mut sound) = (BTreeMap::<usize, (usize, usize)>::new(), Vec::new());
        for &(record, found) in sample.iter().filter(|(_, found)| found.is_meant()) {
            let (area, is_sound) = (areas.entry(found.size).or_default(), habits.is_sound(found));
            *area = (
                area.0 + usize::from(is_sound) * found.size.pow(2),
                area.1 + found.size.pow(2),
            );
            sound.extend(is_sound.then_some((record, found)));
        }
        habits.notation.usual_size = notation.size.or(areas
            .into_iter()
            .max_by_key(|(_, area)| *area)
            .map(|(size, _)| size));
        habits.size = habits.notation.usual_size.unwrap_or(CLASSIC);
        habits.is_usual = habits.is_usual_for(habits.size);
        // One record of another size may be an accident, and two are not.
        sound.retain(|(_, found)| found.size != habits.size);
        if mixes_sizes
            || sound.iter().any(|(record, found)| {
                *record != sound[0].0 || found.arrangement != Arrangement::Run
            })
        {
            habits.other_sizes = OtherSizes::Mixed;
        }
        habits
    }

    /// The same habits for answers, each of which need only have the size of its puzzle.
    #[must_use]
    pub fn accepting_any_size(self) -> Self {
        Self {
            other_sizes: OtherSizes::Any,
            ..self
        }
    }

    /// What is known about how boards are written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The size that most of the boards have.
    pub fn size(&self) -> usize {
        self.size
    }

    /// That size, and then any others that the sample has mixed with it.
    pub fn sizes(&self) -> Vec<usize> {
        let others = self
            .spellings
            .iter()
            .map(|(size, _)| *size)
            .filter(|&size| size != self.size && self.accepts(size));
        [self.size].into_iter().chain(others).collect()
    }

    /// How the sample writes blanks.
    pub fn blanks(&self) -> BTreeSet<String> {
        let name = |&code: &u8| match code {
            0x7F => "-1".to_owned(),
            0x80.. => "0".to_owned(),
            _ => char::from(code).into(),
        };
        self.blanks.iter().map(name).collect()
    }

    /// Whether a run of cells with no marked rows may be a board of this size.
    fn accepts(&self, size: usize) -> bool {
        size == self.size
            || self.other_sizes == OtherSizes::Any
            || (self.other_sizes == OtherSizes::Mixed && self.notation.size.is_none())
    }

    /// Whether boards of this size are known to be written as `Board::parse` takes them.
    pub(crate) fn is_usual_for(&self, size: usize) -> bool {
        let is_usual = || matches!(self.known_spelling(size), Some(Ok(known)) if known.is_usual());
        self.notation.symbols.is_none() && (size <= CLASSIC || is_usual())
    }

    /// Whether the text is a board of the usual size that needs no translating.
    #[inline(always)]
    pub fn is_plain(&self, text: &[u8]) -> bool {
        self.is_usual
            && match self.size {
                CLASSIC => text.len() == CLASSIC * CLASSIC && is_plain(text, CLASSIC),
                size => text.len() == size * size && is_plain(text, size),
            }
    }

    /// How many lines at the start of the text are each such a board, and the length of each.
    #[inline]
    pub fn plain_lines(&self, text: &[u8]) -> Option<(usize, usize)> {
        let (first, rest) = text.split_at_checked(self.size * self.size)?;
        let ending = [&b"\n"[..], b"\r\n"]
            .into_iter()
            .find(|ending| rest.starts_with(ending))?;
        self.is_plain(first).then(|| {
            (
                count_plain_lines(text, self.size, ending),
                first.len() + ending.len(),
            )
        })
    }

    /// Whether `text` only draws a line, with a mark that is no blank here.
    pub fn is_drawn(&self, text: &[u8]) -> bool {
        let draws = |byte: &u8| is_mark(*byte) && !self.blanks.contains(byte);
        let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'.';
        !text.iter().any(is_cell) && text.iter().any(draws) && !fold(text).iter().any(is_cell)
    }

    /// Whether it only comes near a board that is smaller than these, as any few numbers may.
    pub fn is_chance(&self, found: &Found) -> bool {
        found.size < self.size && !found.is_puzzle() && !self.is_sound(found)
    }

    fn is_sound(&self, found: &Found) -> bool {
        let fits = |spelling: Cow<'_, Spelling>| {
            let values = spelling.values(&found.slots, found.size);
            usize::from(values.fold(0, u8::max)) <= found.size
        };
        found.is_plain_board() && self.spelling_for(found).is_ok_and(fits)
    }

    /// Appends the cells of what was found, if it is a board that [is plain](Self::is_plain). Says whether it is.
    #[inline(always)]
    pub fn read_plain(&self, found: &Found, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        out.extend(found.slots.iter().map(|slot| slot.plainly()));
        let is_plain = found.is_plain_board() && self.is_plain(&out[start..]);
        out.truncate(if is_plain { out.len() } else { start });
        is_plain
    }

    /// Appends the cells of any board as `Board::parse` takes them, and returns their spelling.
    #[inline]
    pub fn read(&self, found: &Found, out: &mut Vec<u8>) -> Result<Cow<'_, Spelling>, Flaw> {
        let is_told = found.arrangement != Arrangement::Run && self.notation.size.is_none();
        if !found.is_plain_board() || !(self.accepts(found.size) || is_told) {
            return Err(self.flaw_of(found));
        }
        let spelling = self.spelling_for(found)?;
        spelling.read(&found.slots, found.size, self.notation.offset, out)?;
        Ok(spelling)
    }

    /// Why it is no board of this file. A miss is measured against the usual size.
    #[cold]
    fn flaw_of(&self, found: &Found) -> Flaw {
        let (size, expected, count) = (found.size, self.size * self.size, found.slots.len());
        let flaw = match &found.kind {
            Kind::Board if self.notation.size.is_none() && self.is_sound(found) => {
                return Flaw::OtherSize { size, expected };
            }
            Kind::Board => return Flaw::cell_count(count, self.size),
            Kind::Near(flaw) | Kind::Scrap(flaw) => flaw,
            _ => return Flaw::NoBoard,
        };
        match *flaw {
            Flaw::CellCount { found, .. }
                if !self.accepts(size) || size == 0 || found.abs_diff(expected) == 1 =>
            {
                Flaw::CellCount { found, expected }
            }
            Flaw::RowCount {
                expected: found, ..
            } if !self.accepts(found) => Flaw::RowLength {
                row: 1,
                found,
                expected: self.size,
            },
            _ => flaw.clone(),
        }
    }

    /// The puzzle that a prompt poses.
    pub fn find_puzzle(&self, prompt: &[u8]) -> Found {
        Pick::Puzzle.from(prompt, &self.notation)
    }

    /// The values of what was found, with 0 for a blank, if it is a board of any size.
    pub(crate) fn values_of(&self, found: &Found) -> Result<Vec<u8>, Flaw> {
        match &found.kind {
            Kind::Board => {
                let spelling = self.spelling_for(found)?;
                spelling.read(
                    &found.slots,
                    found.size,
                    self.notation.offset,
                    &mut Vec::new(),
                )?;
                Ok(spelling.values(&found.slots, found.size).collect())
            }
            Kind::Puzzle(puzzle) => Ok(puzzle.clone()?.played.values().to_vec()),
            Kind::Near(flaw) | Kind::Scrap(flaw) => Err(flaw.clone()),
            Kind::Rule | Kind::Prose | Kind::Comment(_) => Err(Flaw::NoBoard),
        }
    }

    /// How boards of this size are spelled, as far as is known.
    pub fn spelling(&self, size: usize) -> Spelling {
        let known = self.known_spelling(size).cloned();
        known
            .unwrap_or_else(|| spelling_of(&[], size, &self.notation))
            .unwrap_or_default()
    }

    #[inline]
    fn known_spelling(&self, size: usize) -> Option<&Result<Spelling, Flaw>> {
        self.spellings
            .iter()
            .find_map(|(own, spelling)| (*own == size).then_some(spelling))
    }

    /// That of the sample, or for a size that it did not have, the board's own.
    #[inline]
    fn spelling_for(&self, board: &Found) -> Result<Cow<'_, Spelling>, Flaw> {
        match self.known_spelling(board.size) {
            Some(known) => known.as_ref().map(Cow::Borrowed).map_err(Flaw::clone),
            None => spelling_of(&[board], board.size, &self.notation).map(Cow::Owned),
        }
    }
}
