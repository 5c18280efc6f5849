//! The one shortcut: a record that has the bytes of the last, but for its values, need not be split.

use smallvec::SmallVec;

use super::collector::{Collector, Facts};
use super::plain::is_word;
use crate::path::{Path, Paths};
use crate::plan::Expected;
use crate::record::{
    InPieces, Piece, PieceKind, count_lines, number_length, offset_in, text_length,
};

/// The values of a record that need no allocation.
const USUAL_VALUES: usize = 8;

/// A value of the last record, with the bytes before it.
struct Placed<'a> {
    before: &'a [u8],
    piece: &'a Piece<'a>,
    path: &'a Path,
    expected: &'a Expected,
    /// Where it starts in the record at hand.
    start: usize,
}

impl Collector<'_, '_> {
    /// Adds such records after one that was taken plainly. Returns how many there were, and their bytes.
    pub fn take_repeats(&mut self, last: &InPieces<'_>, paths: &Paths<Facts<'_>>) -> (u64, usize) {
        let (mut values, mut end) = (SmallVec::<[Placed<'_>; USUAL_VALUES]>::new(), 0);
        for (piece, &at) in last
            .pieces
            .iter()
            .filter(|piece| !matches!(piece.kind, PieceKind::Close))
            .zip(&self.trail)
        {
            if let (PieceKind::Text | PieceKind::Numeral | PieceKind::Digits(_), Some(start)) =
                (piece.kind, offset_in(last.bytes, piece.text))
            {
                values.push(Placed {
                    before: &last.bytes[end..start],
                    piece,
                    path: &paths[at],
                    expected: paths.facts(at).expected,
                    start,
                });
                end = start + piece.text.len();
            }
        }
        let (mut rest, mut count, mut lines) = (last.rest, 0, None);
        while let Some(length) = self.fit(&mut values, &last.bytes[end..], rest, last.separator) {
            count += 1;
            let lines = count * *lines.get_or_insert_with(|| count_lines(last.bytes));
            self.start_record(&rest[..length]);
            for Placed {
                piece, path, start, ..
            } in values
                .iter()
                .filter(|placed| matches!(placed.expected, Expected::Boards))
            {
                let (text, line) = (&rest[*start..][..piece.text.len()], piece.line + lines);
                match piece.kind {
                    PieceKind::Digits(places) => self.push_digits(&path.name, line, text, places),
                    _ => self.push_plain(Some(&path.name), line, text),
                }
            }
            rest = &rest[length..];
        }
        (count, last.rest.len() - rest.len())
    }

    /// The length of a record that starts the text, if it has these `values` and this `ending`.
    #[inline(always)]
    fn fit(
        &self,
        values: &mut [Placed<'_>],
        ending: &[u8],
        text: &[u8],
        separator: u8,
    ) -> Option<usize> {
        let mut rest = text;
        for placed in values {
            rest = without(rest, placed.before)?;
            placed.start = text.len() - rest.len();
            let model = placed.piece.text;
            let is_passed = |value: &&[u8]| {
                self.passes_text(value, placed.expected, placed.path.topic)
                    && (!placed.path.is_item() || is_word(value))
            };
            let value = match (placed.piece.kind, placed.expected) {
                (PieceKind::Digits(_), _) => rest
                    .get(..model.len())
                    .filter(|own| differ_only_in_digits(own, model)),
                (_, Expected::Boards) => rest.get(..model.len()).filter(|own| self.is_plain(own)),
                (PieceKind::Numeral, _) => Some(&rest[..number_length(rest)?]).filter(is_passed),
                _ => Some(
                    &rest[..text_length(
                        rest,
                        if placed.before.ends_with(b"\"") {
                            b'"'
                        } else {
                            separator
                        },
                    )?],
                )
                .filter(is_passed),
            };
            rest = &rest[value?.len()..];
        }
        Some(text.len() - without(rest, ending)?.len())
    }
}

/// The text after this `start`. Most are a byte or two, for which a call would take longer.
#[inline(always)]
fn without<'t>(text: &'t [u8], start: &[u8]) -> Option<&'t [u8]> {
    let (own, rest) = text.split_at_checked(start.len())?;
    let is_same = match (own, start) {
        (_, []) => true,
        ([own], [only]) => own == only,
        _ => own == start,
    };
    is_same.then_some(rest)
}

#[inline]
fn differ_only_in_digits(own: &[u8], model: &[u8]) -> bool {
    own.iter().zip(model).fold(true, |all, (a, b)| {
        all & ((a == b) | (a.is_ascii_digit() & b.is_ascii_digit()))
    })
}
