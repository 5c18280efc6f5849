//! Lists of cells as a pretty printer writes them, with a line for each.

use std::borrow::Cow;

/// The text with each such list on one line.
pub(super) fn folded(text: &[u8]) -> Cow<'_, [u8]> {
    let is_in_list = |byte: &&u8| byte.is_ascii_digit() || b", \t\r\n".contains(byte);
    let mut folded = Cow::Borrowed(text);
    for open in memchr::memchr_iter(b'[', text) {
        let end = open + 1 + text[open + 1..].iter().take_while(is_in_list).count();
        let items = &text[open + 1..end];
        let is_cell = |line: &[u8]| line.trim_ascii().len() <= "16,".len();
        let has_lines = items.contains(&b'\n');
        if text.get(end) == Some(&b']')
            && has_lines
            && items.split(|&byte| byte == b'\n').all(is_cell)
        {
            folded.to_mut()[open..end]
                .iter_mut()
                .filter(|byte| byte.is_ascii_whitespace())
                .for_each(|byte| *byte = b' ');
        }
    }
    folded
}
