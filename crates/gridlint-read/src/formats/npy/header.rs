//! What an `.npy` header says about the values that follow.

use std::borrow::Cow;
use std::io::BufRead;

use gridlint_text::Value;

use crate::problem::Cause;
use crate::source::Source;

/// NumPy's own limit. A header of plain numbers takes about 128 bytes.
const HEADER_LIMIT: usize = 10_000;

pub(super) struct Header {
    pub element: Element,
    pub shape: Vec<usize>,
    pub is_fortran: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Element {
    /// NumPy's letter for the type.
    pub kind: u8,
    pub width: usize,
    pub is_big_endian: bool,
}

impl Element {
    pub fn is_text(self) -> bool {
        matches!(self.kind, b'S' | b'U')
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match self.is_big_endian {
            true => bytes.iter().fold(0, shift_in),
            false => bytes.iter().rev().fold(0, shift_in),
        }
    }

    pub fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.width as u32);
        match (self.kind, self.width) {
            (b'f', 2) => half::f16::from_bits(bits as u16).into(),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused).cast_signed() >> unused) as f64,
            _ => bits as f64,
        }
    }

    pub fn value(self, bytes: &[u8]) -> Value<'static> {
        let text: Vec<u8> = match self.kind {
            b'S' => bytes
                .iter()
                .copied()
                .take_while(|&byte| byte != 0)
                .collect(),
            b'U' => {
                let points = bytes.chunks(4).map(|point| self.bits(point) as u32);
                let characters = points
                    .take_while(|&point| point != 0)
                    .filter_map(char::from_u32);
                characters.collect::<String>().into_bytes()
            }
            _ => {
                return Some(self.number(bytes))
                    .filter(|n| !n.is_nan())
                    .map_or(Value::Null, Value::Number);
            }
        };
        Value::Text(Cow::Owned(text))
    }
}

pub(super) fn read(source: &mut Source<'_>) -> Result<Header, Cause> {
    let damaged = |why: &str| Cause::Damaged(format!("the .npy header is {why}"));
    let length = match *source.look_ahead(12) {
        [0x93, _, _, _, _, _, 1, _, a, b, ..] => 10 + usize::from(u16::from_le_bytes([a, b])),
        [0x93, _, _, _, _, _, _, _, a, b, c, d, ..] => {
            (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(12)
        }
        _ => {
            return Err(source.blame(damaged("missing or truncated")));
        }
    };
    if length > HEADER_LIMIT {
        return Err(damaged("damaged: it claims to be too long"));
    }
    while source.ahead().len() < length && !source.has_ended() {
        source.read_more();
    }
    let Some(bytes) = source.ahead().get(..length) else {
        return Err(source.blame(damaged("truncated")));
    };
    let text = String::from_utf8_lossy(bytes)
        .replace('"', "'")
        .replace(' ', "");
    source.consume(length);
    let value = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);
    let (Some(kind), Some(order), Some(shape)) =
        (value("descr"), value("fortran_order"), value("shape"))
    else {
        return Err(damaged("damaged"));
    };
    let element = element(kind).ok_or(Cause::Refused {
        what: "an array of objects, records or unusual numbers",
        advice: "save it as integers, with .astype('uint8')",
        could_hold_boards: true,
    })?;
    let axes = shape
        .strip_prefix('(')
        .and_then(|shape| shape.split_once(')'));
    let axes = axes
        .ok_or_else(|| damaged("damaged"))?
        .0
        .split_terminator(',');
    let shape: Option<Vec<usize>> = axes
        .map(|axis| axis.trim_end_matches('L').parse().ok())
        .collect();
    let has_length = |shape: &Vec<usize>| {
        shape
            .iter()
            .try_fold(element.width, |bytes, &axis| bytes.checked_mul(axis.max(1)))
            .is_some()
    };
    Ok(Header {
        element,
        shape: shape
            .filter(has_length)
            .ok_or_else(|| damaged("damaged: it claims an impossible shape"))?,
        is_fortran: order.starts_with("True"),
    })
}

/// From a type such as `'<i8'`.
fn element(text: &str) -> Option<Element> {
    let [order, kind, count @ ..] = text.strip_prefix('\'')?.split_once('\'')?.0.as_bytes() else {
        return None;
    };
    let width = match (*kind, str::from_utf8(count).ok()?.parse::<u16>().ok()?) {
        (b'i' | b'u' | b'b', width @ 1..=8) | (b'f', width @ (2 | 4 | 8)) | (b'S', width @ 1..) => {
            width.into()
        }
        (b'U', characters @ 1..) => 4 * usize::from(characters),
        _ => return None,
    };
    Some(Element {
        kind: *kind,
        width,
        is_big_endian: *order == b'>',
    })
}
