//! What Python's `json.dumps` writes that is not JSON.

/// The line with `NaN` and `Infinity` as `null`, and no surrogate escapes, if it has any of them.
///
/// No board holds a character beyond U+FFFF, so it does not matter that whole pairs go too.
pub(super) fn repaired(line: &[u8]) -> Option<Vec<u8>> {
    let (mut repaired, mut rest, mut in_string) = (Vec::with_capacity(line.len()), line, false);
    while !rest.is_empty() {
        let word = [&b"NaN"[..], b"Infinity", b"-Infinity"]
            .into_iter()
            .find(|word| rest.starts_with(word));
        let (length, text): (usize, &[u8]) = match (rest, word) {
            (_, Some(word)) if !in_string => (word.len(), b"null"),
            (
                [
                    b'\\',
                    b'u',
                    b'd' | b'D',
                    b'8' | b'9' | b'a'..=b'f' | b'A'..=b'F',
                    _,
                    _,
                    ..,
                ],
                _,
            ) => (6, br"\ufffd"),
            ([b'\\', _, ..], _) => (2, &rest[..2]),
            _ => (1, &rest[..1]),
        };
        in_string ^= text == b"\"";
        repaired.extend_from_slice(text);
        rest = &rest[length..];
    }
    (repaired != line).then_some(repaired)
}
