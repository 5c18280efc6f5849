//! What an `.npy` header says about the numbers that follow.

use std::io::BufRead;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::Cause;
use crate::source::Source;

/// NumPy's own limit is 10,000 bytes. A header of plain integers takes about 128.
const HEADER_LIMIT: usize = 10_000;

pub(super) struct Header {
    pub integer: Integer,
    pub shape: Vec<u64>,
    pub is_fortran: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Integer {
    pub width: usize,
    is_signed: bool,
    is_big_endian: bool,
}

impl Integer {
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> i128 {
        let mut wide = [0; 8];
        let unused = 64 - 8 * bytes.len() as u32;
        // A copy of a length that is known is one instruction, and any other is a call.
        match bytes.len() {
            8 => wide.copy_from_slice(bytes),
            4 => wide[..4].copy_from_slice(bytes),
            length => wide[..length].copy_from_slice(bytes),
        }
        let high = match self.is_big_endian {
            true => u64::from_be_bytes(wide),
            false => u64::from_le_bytes(wide) << unused,
        };
        match self.is_signed {
            true => (high.cast_signed() >> unused).into(),
            false => (high >> unused).into(),
        }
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
            source.check()?;
            return Err(damaged("missing or truncated"));
        }
    };
    if length > HEADER_LIMIT {
        return Err(damaged("damaged: it claims to be too long"));
    }
    while source.ahead().len() < length && !source.has_ended() {
        source.read_more();
    }
    if source.ahead().len() < length {
        source.check()?;
    }
    let bytes = source
        .ahead()
        .get(..length)
        .ok_or_else(|| damaged("truncated"))?;
    // The parser recurses and backtracks at each bracket, and multiplies the shape unchecked.
    let brackets = bytes
        .iter()
        .skip(10)
        .filter(|byte| b"([{".contains(byte))
        .count();
    let numbers = bytes[10..]
        .split(|byte| !byte.is_ascii_digit())
        .filter(|digits| digits.len() > 1);
    if brackets > 3 {
        return Err(not_integers());
    }
    if numbers.map(<[u8]>::len).sum::<usize>() > 18
        || bytes.iter().filter(|&&b| b == b',').count() > 10
    {
        return Err(damaged("damaged: it claims an impossible shape"));
    }
    let header = NpyHeader::from_reader(bytes).map_err(|_| damaged("damaged"))?;
    source.consume(length);
    let DType::Plain(kind) = header.dtype() else {
        return Err(not_integers());
    };
    let width = kind.num_bytes().filter(|width| (1..=8).contains(width));
    let (Some(width), TypeChar::Int | TypeChar::Uint) = (width, kind.type_char()) else {
        return Err(not_integers());
    };
    Ok(Header {
        integer: Integer {
            width,
            is_signed: kind.type_char() == TypeChar::Int,
            is_big_endian: kind.endianness() == Endianness::Big,
        },
        shape: header.shape().to_vec(),
        is_fortran: header.order() == Order::Fortran,
    })
}

fn not_integers() -> Cause {
    Cause::Refused {
        what: "an array of floats, text or objects",
        advice: "save it as integers, with .astype('uint8')",
    }
}
