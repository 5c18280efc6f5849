//! Unpacking lz-string's base64 form.
//!
//! A few kilobytes of it can stand for gigabytes. The `lz-str` crate takes no limit, and does not
//! say where its data ends, so it serves only to test this.

use std::ops::Range;

use gridlint::phrase;

use crate::Message;

/// The most characters that a link may unpack to. Real puzzles have a few thousand.
const MOST_CHARACTERS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Damage {
    Cut,
    Corrupt(usize),
    TooLong,
}

impl From<Damage> for Message {
    fn from(damage: Damage) -> Self {
        Self::from(match damage {
            Damage::Cut => phrase!("the link is cut short: it ends in the middle of its puzzle"),
            Damage::Corrupt(number) => phrase!(
                "the link is corrupt, at or before character {number} of its data",
                number
            ),
            Damage::TooLong => {
                phrase!("the link unpacks to more than the limit of 1,048,576 characters")
            }
        })
    }
}

/// Six bits a character, from the highest.
struct Bits<'a> {
    text: &'a [u8],
    read: usize,
    held: u8,
    count: u32,
}

/// The text that `data` starts with, and how much of `data` that took.
pub(super) fn unpack(data: &[u8]) -> Result<(String, usize), Damage> {
    const END: usize = 2;
    let mut bits = Bits {
        text: data,
        read: 0,
        held: 0,
        count: 0,
    };
    let mut text: Vec<u16> = Vec::new();
    // Each code past the first three stands for some of the text so far.
    let mut phrases: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut last: Option<Range<usize>> = None;
    loop {
        // The last phrase with the character after it gets a code, which may be the very next one.
        let longer = last.map(|last| last.start..last.end + 1);
        let width = (phrases.len() - usize::from(longer.is_none())).ilog2() + 1;
        let (code, start) = (bits.take(width)?, text.len());
        if code == END {
            return Ok((String::from_utf16_lossy(&text), bits.read));
        } else if code < END {
            text.push(bits.take(8 << code)? as u16);
            phrases.push(start..start + 1);
            phrases.extend(longer);
        } else {
            phrases.extend(longer);
            let phrase = phrases.get(code).ok_or(Damage::Corrupt(bits.read))?;
            text.extend_from_within(phrase.start..phrase.end - 1);
            text.push(text[phrase.end - 1]);
        }
        if text.len() > MOST_CHARACTERS {
            return Err(Damage::TooLong);
        }
        last = Some(start..text.len());
    }
}

/// The value of the character that `text` starts with, and its length. A `+` may have become a space,
/// and SudokuMaker writes `-` for `/`.
pub(super) fn sextet(text: &[u8]) -> Option<(u8, usize)> {
    Some(match *text {
        [letter @ b'A'..=b'Z', ..] => (letter - b'A', 1),
        [letter @ b'a'..=b'z', ..] => (letter - b'a' + 26, 1),
        [digit @ b'0'..=b'9', ..] => (digit - b'0' + 52, 1),
        [b'+' | b' ', ..] => (62, 1),
        [b'/' | b'-', ..] => (63, 1),
        [b'%', b'2', b'B' | b'b' | b'0', ..] => (62, 3),
        [b'%', b'2', b'F' | b'f', ..] => (63, 3),
        _ => return None,
    })
}

impl Bits<'_> {
    /// A number whose lowest bit comes first.
    fn take(&mut self, width: u32) -> Result<usize, Damage> {
        let mut number = 0;
        for place in 0..width {
            if self.count == 0 {
                let (value, length) = sextet(&self.text[self.read..]).ok_or(Damage::Cut)?;
                (self.held, self.count, self.read) = (value, 6, self.read + length);
            }
            self.count -= 1;
            number |= usize::from(self.held >> self.count & 1) << place;
        }
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_the_library_at_every_length() {
        let text = "{\"a\":\"aaaaaaaaabababab π 数独 🙂\"} 0123456789 ".repeat(40);
        for (end, _) in text.char_indices() {
            let data = lz_str::compress_to_base64(&text[..end]);
            assert_eq!(unpack(data.as_bytes()).unwrap().0, text[..end]);
        }
    }

    #[test]
    fn a_small_link_cannot_fill_memory() {
        let packed = |length| lz_str::compress_to_base64(&*"a".repeat(length));
        assert!(unpack(packed(MOST_CHARACTERS).as_bytes()).is_ok());
        assert_eq!(
            unpack(packed(MOST_CHARACTERS + 1).as_bytes()),
            Err(Damage::TooLong)
        );
    }
}
