//! The one shortcut: a record that has the bytes of the last, but for its values, need not be split.

use smallvec::SmallVec;

use super::Extractor;
use super::collector::Collector;
use super::plain::is_word;
use crate::path::Path;
use crate::plan::Expected;
use crate::record::{
    InPieces, Piece, PieceKind, USUAL_VALUES, count_lines, number_length, offset_in, text_length,
};

/// A value of the last record, with the bytes before it.
struct Placed<'a> {
    before: &'a [u8],
    piece: &'a Piece<'a>,
    /// Which of the collectors looks at it. The others ignore it.
    owner: usize,
    path: &'a Path,
    expected: &'a Expected,
    /// Where it starts in the record at hand.
    start: usize,
}

impl Extractor<'_, '_> {
    /// Adds such records after one that was taken plainly. Returns how many there were, and their bytes.
    pub(super) fn take_repeats(&mut self, last: &InPieces<'_>) -> Option<(u64, usize)> {
        let (mut values, mut end) = (SmallVec::<[Placed<'_>; USUAL_VALUES]>::new(), 0);
        let pieces = last.pieces.iter();
        let pieces = pieces.filter(|piece| !matches!(piece.kind, PieceKind::Close));
        for (index, piece) in pieces.enumerate() {
            if matches!(piece.kind, PieceKind::Open | PieceKind::Trifle) {
                continue;
            }
            let start = offset_in(last.bytes, piece.text)?;
            let placed_for = |owner: usize| {
                let (paths, at) = (&self.paths.0[owner], self.collectors[owner].trail[index]);
                Placed {
                    before: &last.bytes[end..start],
                    piece,
                    owner,
                    path: &paths[at],
                    expected: paths.facts(at).expected,
                    start,
                }
            };
            let all = (0..self.collectors.len()).map(placed_for);
            let mut wanted = all.filter(|own| *own.expected != Expected::Ignored);
            values.push(wanted.next().unwrap_or_else(|| placed_for(0)));
            wanted.next().is_none().then_some(())?;
            end = start + piece.text.len();
        }
        let (mut rest, mut count, mut lines) = (last.rest, 0, None);
        let ending = &last.bytes[end..];
        while let Some(length) = fit(&self.collectors, &mut values, ending, rest, last.separator) {
            count += 1;
            let lines = count * *lines.get_or_insert_with(|| count_lines(last.bytes));
            (self.collectors.iter_mut()).for_each(|own| own.start_record(&rest[..length]));
            for board in values
                .iter()
                .filter(|placed| matches!(placed.expected, Expected::Boards))
            {
                let Placed { piece, path, .. } = board;
                let (text, line) = (&rest[board.start..][..piece.text.len()], piece.line + lines);
                let owner = &mut self.collectors[board.owner];
                match piece.kind {
                    PieceKind::Digits(places) => owner.push_digits(&path.name, line, text, places),
                    _ => owner.push_plain(Some(&path.name), line, text),
                }
            }
            rest = &rest[length..];
        }
        Some((count, last.rest.len() - rest.len()))
    }
}

/// The length of a record that starts the text, if it has these `values` and this `ending`.
#[inline(always)]
fn fit(
    collectors: &[Collector<'_, '_>],
    values: &mut [Placed<'_>],
    ending: &[u8],
    text: &[u8],
    separator: u8,
) -> Option<usize> {
    let mut rest = text;
    for placed in values {
        rest = without(rest, placed.before)?;
        placed.start = text.len() - rest.len();
        let (owner, model) = (&collectors[placed.owner], placed.piece.text);
        let is_passed = |value: &&[u8]| {
            owner.passes_text(value, placed.expected, placed.path.topic)
                && (!placed.path.is_item() || is_word(value))
        };
        let value = match (placed.piece.kind, placed.expected) {
            (PieceKind::Digits(_), _) => rest
                .get(..model.len())
                .filter(|own| differ_only_in_digits(own, model)),
            (_, Expected::Boards) => rest.get(..model.len()).filter(|own| owner.is_plain(own)),
            (PieceKind::Numeral, _) => Some(&rest[..number_length(rest)?]).filter(is_passed),
            _ => {
                let is_quoted = placed.before.ends_with(b"\"");
                let length = text_length(rest, if is_quoted { b'"' } else { separator })?;
                Some(&rest[..length]).filter(is_passed)
            }
        };
        rest = &rest[value?.len()..];
    }
    Some(text.len() - without(rest, ending)?.len())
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
