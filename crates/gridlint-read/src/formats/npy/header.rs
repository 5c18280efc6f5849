//! What an `.npy` header says about the values that follow.

use std::io::BufRead;

use gridlint::phrase;
use gridlint::phrase::verbatim;
use gridlint_text::Value;

use crate::input::Source;
use crate::problem::Cause;

/// NumPy's own limit. A header of plain numbers takes about 128 bytes.
const HEADER_LIMIT: usize = 10_000;
/// The signature and the version.
const LEAD: usize = 8;

pub(crate) struct Header {
    pub element: Element,
    /// As NumPy spells it.
    pub type_name: String,
    pub shape: Vec<usize>,
    pub is_fortran: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Element {
    /// NumPy's letter for the type.
    kind: u8,
    pub width: usize,
    is_big_endian: bool,
}

impl Header {
    pub fn read(source: &mut Source<'_>) -> Result<Self, Cause> {
        let damaged = |why: &str| Cause::Damaged(verbatim(format!("the .npy header is {why}")));
        let length = match source
            .look_ahead(LEAD + size_of::<u32>())
            .split_at_checked(LEAD)
        {
            Some(([.., 1, _], &[a, b, ..])) => {
                LEAD + size_of::<u16>() + usize::from(u16::from_le_bytes([a, b]))
            }
            Some((_, &[a, b, c, d, ..])) => {
                (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(LEAD + size_of::<u32>())
            }
            _ => return Err(source.blame(damaged("missing or truncated"))),
        };
        if length > HEADER_LIMIT {
            return Err(damaged("damaged: it claims to be too long"));
        }
        while source.ahead().len() < length && !source.has_ended() {
            source.read_more();
        }
        let bytes = source
            .ahead()
            .get(..length)
            .ok_or_else(|| source.blame(damaged("truncated")))?;
        let text = String::from_utf8_lossy(bytes)
            .replace('"', "'")
            .replace(' ', "");
        source.consume(length);
        let value = |key: &str| {
            text.split_once(&format!("'{key}':"))
                .map(|(_, rest)| rest)
                .ok_or_else(|| damaged("damaged"))
        };
        let between = |text: &str, open, close| {
            Some(text.strip_prefix(open)?.split_once(close)?.0.to_owned())
        };
        let type_name = between(value("descr")?, '\'', '\'').unwrap_or_default();
        let element = Element::named(&type_name).ok_or(Cause::refused(
            phrase!("an array of objects, records or unusual numbers"),
            phrase!("save it as integers, with .astype('uint8')"),
        ))?;
        let axes = between(value("shape")?, '(', ')').ok_or_else(|| damaged("damaged"))?;
        let shape: Option<Vec<usize>> = axes
            .split_terminator(',')
            .map(|axis| axis.trim_end_matches('L').parse().ok())
            .collect();
        let has_length = |shape: &Vec<usize>| {
            shape
                .iter()
                .try_fold(element.width, |bytes, &axis| bytes.checked_mul(axis.max(1)))
                .is_some()
        };
        let shape = shape
            .filter(has_length)
            .ok_or_else(|| damaged("damaged: it claims an impossible shape"))?;
        Ok(Self {
            element,
            type_name,
            shape,
            is_fortran: value("fortran_order")?.starts_with("True"),
        })
    }

    /// As NumPy writes it.
    pub fn to_bytes(&self) -> Vec<u8> {
        const ALIGNMENT: usize = 64;
        let axes = String::from_iter(self.shape.iter().map(|axis| format!("{axis},")));
        let order = if self.is_fortran { "True" } else { "False" };
        let text = format!(
            "{{'descr': '{}', 'fortran_order': {order}, 'shape': ({axes})}}",
            self.type_name
        );
        let lead = LEAD + size_of::<u16>();
        let length = (lead + text.len() + 1).next_multiple_of(ALIGNMENT) - lead;
        let text = format!("{text:0$}\n", length - 1);
        [
            b"\x93NUMPY\x01\0",
            &(length as u16).to_le_bytes()[..],
            text.as_bytes(),
        ]
        .concat()
    }
}

impl Element {
    /// From a type such as `<i8`.
    fn named(name: &str) -> Option<Self> {
        let &[order, kind, ..] = name.as_bytes() else {
            return None;
        };
        let width = match (kind, name.get("<i".len()..)?.parse::<u16>().ok()?) {
            (b'i' | b'u' | b'b', width @ 1..=8)
            | (b'f', width @ (2 | 4 | 8))
            | (b'S', width @ 1..) => width.into(),
            (b'U', characters @ 1..) => size_of::<char>() * usize::from(characters),
            _ => return None,
        };
        Some(Self {
            kind,
            width,
            is_big_endian: order == b'>',
        })
    }

    pub fn is_text(self) -> bool {
        matches!(self.kind, b'S' | b'U')
    }

    pub fn is_little_integer(self) -> bool {
        b"iub".contains(&self.kind) && !self.is_big_endian
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << u8::BITS | u64::from(byte);
        match self.is_big_endian {
            true => bytes.iter().fold(0, shift_in),
            false => bytes.iter().rev().fold(0, shift_in),
        }
    }

    pub fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), u64::BITS - u8::BITS * self.width as u32);
        match (self.kind, self.width) {
            (b'f', 2) => half::f16::from_bits(bits as u16).into(),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused).cast_signed() >> unused) as f64,
            _ => bits as f64,
        }
    }

    /// The values as lists with these axes.
    pub fn nested(self, bytes: &[u8], axes: &[usize]) -> Value<'static> {
        if let Some((count, inner)) = axes.split_first() {
            return Value::List(
                bytes
                    .chunks(bytes.len() / count)
                    .map(|item| self.nested(item, inner).named("", 0))
                    .collect(),
            );
        }
        let unit = if self.kind == b'U' {
            size_of::<char>()
        } else {
            1
        };
        let points = bytes
            .chunks(unit)
            .map(|point| self.bits(point) as u32)
            .take_while(|&point| point != 0);
        match self.is_text() {
            true => Value::Text(
                points
                    .filter_map(char::from_u32)
                    .collect::<String>()
                    .into_bytes()
                    .into(),
            ),
            false => Some(self.number(bytes))
                .filter(|n| !n.is_nan())
                .map_or(Value::Null, Value::Number),
        }
    }
}
