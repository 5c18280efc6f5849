//! Records that are plain boards and a few values of no interest, as nearly all are. They need no walk.

use gridlint_text::thresholds::{CLASSIC_CELLS, FEWEST_CELLS, SMALLEST};
use gridlint_text::{Puzzle, Stated, Topic, Value, is_figure, is_negligible, other_link};

use smallvec::SmallVec;

use super::collector::{Collector, Facts, Influence};
use crate::path::Paths;
use crate::plan::Expected;
use crate::record::{MOST_PIECES, Piece, PieceKind, Step, USUAL_VALUES};
use crate::walk::Visitor;

/// With more items than this, a list may be the rows of a board.
const MOST_OTHER_ITEMS: usize = 2;

/// Those of most records need no allocation.
pub(super) type Pieces<'a> = SmallVec<[Piece<'a>; USUAL_VALUES]>;

impl<'p> Collector<'_, 'p> {
    /// Adds the boards of a record at the end of these steps, and says whether that is all there is to it.
    /// If not, the caller takes them back. The `trail` gets the path of each piece but those that close.
    #[inline(always)]
    pub fn take_plainly(
        &mut self,
        mut pieces: &[Piece<'_>],
        steps: &[Step],
        paths: &mut Paths<Facts<'p>>,
    ) -> bool {
        let (mark, at) = (self.len(), paths.follow(steps, &|path| self.learn(path)));
        let (mut index, mut labels) = (0, Vec::new());
        self.trail.clear();
        while let Some(piece) = pieces.split_off_first() {
            let inner = paths.member(at, piece.name, index, &|path| self.learn(path));
            let (path, facts) = (&paths[inner], paths.facts(inner));
            self.trail.push(inner);
            if facts.is_label {
                let value = match piece.kind {
                    PieceKind::Text => Value::text(piece.text),
                    PieceKind::Numeral => Value::Numeral(piece.text),
                    _ => return false,
                };
                labels.push(value.named(String::from_utf8_lossy(piece.name), piece.line));
            }
            match (piece.kind, facts.expected) {
                _ if facts.has_influence(index) => return false,
                (PieceKind::Text, Expected::Boards) if self.is_plain(piece.text) => {
                    self.push_plain(Some(&path.name), piece.line, piece.text)
                }
                (PieceKind::Digits(places), Expected::Boards)
                    if self.habits().is_plain(&[b'0'; CLASSIC_CELLS]) =>
                {
                    self.push_digits(&path.name, piece.line, piece.text, places)
                }
                (PieceKind::Text, Expected::Boards)
                    if self.is_mere_reply(piece.text, path.topic) =>
                {
                    self.push_reply(Some(&path.name), piece.line, piece.text)
                }
                _ if self.passes(piece, inner, &mut pieces, paths) => {}
                _ => return false,
            }
            index += 1;
        }
        if !labels.is_empty() {
            self.note_labels(&Value::Object(labels), true, mark);
        }
        !paths.facts(at).is_picked
            && (self.len() == mark + 1 || (self.len() > mark && !self.picks()))
    }

    /// Whether a text where boards are expected is a reply, and states nothing.
    fn is_mere_reply(&self, text: &[u8], topic: Topic) -> bool {
        // The rest of a record may say why its reply is empty.
        self.target.usage.is_reply()
            && topic == Topic::Other
            && !text.trim_ascii_start().is_empty()
            && other_link(text).is_none()
    }

    /// Whether a piece with this path is of no interest. Those within it are taken from the `rest`.
    #[inline(always)]
    fn passes(
        &mut self,
        piece: &Piece<'_>,
        at: usize,
        rest: &mut &[Piece<'_>],
        paths: &mut Paths<Facts<'p>>,
    ) -> bool {
        let (expected, text) = (paths.facts(at).expected, piece.text);
        match (piece.kind, expected) {
            (_, Expected::Boards | Expected::Records(_) | Expected::Text(_)) => false,
            (PieceKind::Text | PieceKind::Numeral, _) => {
                self.passes_text(text, expected, paths[at].topic)
            }
            (PieceKind::Digits(_), _) => *expected == Expected::Ignored,
            (PieceKind::Open, _) => self.passes_members(at, rest, paths),
            (PieceKind::Trifle | PieceKind::Close, _) => true,
        }
    }

    /// Whether a text is no board that is wanted, and states nothing.
    #[inline(always)]
    pub fn passes_text(&self, text: &[u8], expected: &Expected, topic: Topic) -> bool {
        (matches!(expected, Expected::Ignored) && self.habits().is_plain(text))
            || (self.is_passed(&Value::Numeral(text), expected)
                && !Puzzle::may_be(text)
                && (topic == Topic::Other || Stated::is_silent(text)))
    }

    fn passes_members(
        &mut self,
        at: usize,
        rest: &mut &[Piece<'_>],
        paths: &mut Paths<Facts<'p>>,
    ) -> bool {
        let mut index = 0;
        while let Some(piece) = rest
            .split_off_first()
            .filter(|piece| !matches!(piece.kind, PieceKind::Close))
        {
            let inner = paths.member(at, piece.name, index, &|path| self.learn(path));
            self.trail.push(inner);
            let could_be_row =
                piece.name.is_empty() && index >= MOST_OTHER_ITEMS && !is_word(piece.text);
            if could_be_row
                || paths.facts(inner).is_label
                || paths.facts(inner).has_influence(index)
                || !self.passes(piece, inner, rest, paths)
            {
                return false;
            }
            index += 1;
        }
        true
    }

    /// Whether a value needs no look: it is not wanted, or fails the cheap test.
    #[inline(always)]
    pub fn is_passed(&self, value: &Value<'_>, expected: &Expected) -> bool {
        match (expected, value) {
            (Expected::Ignored, _) => true,
            (Expected::Boards | Expected::Records(_) | Expected::Text(_), _) => false,
            (_, Value::Null | Value::Flag(_)) => true,
            (_, Value::Number(number)) => is_small(*number),
            _ => value.bytes().is_some_and(|text| {
                is_negligible(text, self.notation())
                    || (matches!(expected, Expected::SideData) && is_figure(text))
            }),
        }
    }
}

impl Facts<'_> {
    /// Whether a member at this `index` may change how those beside it are read.
    #[inline(always)]
    fn has_influence(&self, index: usize) -> bool {
        self.influence == Influence::Always
            || (self.influence == Influence::InRun && index + 1 >= SMALLEST)
    }
}

fn is_small(number: f64) -> bool {
    number < 10_f64.powi(FEWEST_CELLS as i32)
}

/// Whether it is a text that starts as no cell or row of a classic board does.
pub(super) fn is_word(text: &[u8]) -> bool {
    matches!(text, [b'a'..=b'w' | b'A'..=b'W', b'a'..=b'z', ..]) && text.len() < FEWEST_CELLS
}

/// Adds the pieces of a value that has been put together, unless it is plainly of interest.
pub(super) fn take_apart<'v>(holder: &'v Value<'_>, pieces: &mut Pieces<'v>) -> Option<()> {
    for member in holder.members()? {
        let name = member.name.as_bytes();
        let line = member.line;
        let text = member.value.bytes().unwrap_or_default();
        let piece = |kind| Piece {
            name,
            kind,
            text,
            line,
        };
        pieces.push(piece(match member.value {
            Value::Text(_) => PieceKind::Text,
            Value::Numeral(_) => PieceKind::Numeral,
            Value::Number(number) => is_small(number).then_some(PieceKind::Trifle)?,
            Value::Null | Value::Flag(_) => PieceKind::Trifle,
            Value::List(_) | Value::Object(_) => {
                (pieces.len() < MOST_PIECES).then_some(PieceKind::Open)?
            }
        }));
        if let Some(inner) = member.value.members() {
            (inner.len() < MOST_PIECES).then(|| take_apart(&member.value, pieces))??;
            pieces.push(piece(PieceKind::Close));
        }
    }
    Some(())
}
