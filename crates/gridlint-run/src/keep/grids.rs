//! Copying grids with the lines that belong to them: a title above, and a frame or a caption below.

use gridlint_read::Batch;

/// What lies between two grids is the first one's up to the end of the first blank lines, and the rest is the second's.
/// With no blank line, it is a title if the first grid of the file has one, and else a caption.
#[derive(Default)]
pub(super) struct Grids {
    /// The lines since the last grid.
    gap: Vec<u8>,
    /// Whether that was kept. `None` before the first of a file.
    is_last_kept: Option<bool>,
    has_titles: bool,
}

impl Grids {
    /// The lines to copy, given the first entry of each record of the batch and whether that is kept.
    pub fn take(&mut self, batch: &Batch<'_>, choices: &[(usize, Option<bool>)]) -> Vec<u8> {
        let (text, mut kept, mut end) = (batch.text(), Vec::new(), 0);
        for &(first, is_kept) in choices {
            let (span, is_kept) = (batch.entry(first).span(), is_kept == Some(true));
            self.gap
                .extend_from_slice(&text[end.min(span.start)..span.start]);
            let title = self.close(&mut kept);
            if is_kept {
                kept.extend(title.iter().chain(&text[span.clone()]));
            }
            (self.is_last_kept, end) = (Some(is_kept), span.end);
        }
        self.gap.extend_from_slice(&text[end..]);
        let mut copy = Vec::new();
        batch.copy(&kept, &mut copy);
        copy
    }

    /// What follows the last grid of a file.
    pub fn finish(&mut self) -> Vec<u8> {
        let Self {
            gap, is_last_kept, ..
        } = std::mem::take(self);
        if is_last_kept == Some(true) {
            gap
        } else {
            Vec::new()
        }
    }

    /// Adds the last grid's share of the gap to what is `kept`, and returns the rest.
    fn close(&mut self, kept: &mut Vec<u8>) -> Vec<u8> {
        let (gap, is_first) = (std::mem::take(&mut self.gap), self.is_last_kept.is_none());
        let mut lines = Vec::from_iter(gap.split_inclusive(|&byte| byte == b'\n'));
        if is_first && lines.first().is_some_and(|line| is_count(line)) {
            lines.remove(0);
        }
        let is_blank = |line: &&[u8]| line.trim_ascii().is_empty();
        let is_frame = |line: &&[u8]| !is_first && !line.iter().any(u8::is_ascii_alphanumeric);
        let share = match lines.iter().position(is_blank) {
            Some(first) => {
                first
                    + lines[first..]
                        .iter()
                        .take_while(|line| is_blank(line))
                        .count()
            }
            None if !is_first && !self.has_titles => lines.len(),
            None => usize::from(lines.first().is_some_and(is_frame)),
        };
        self.has_titles |= is_first && share < lines.len();
        if self.is_last_kept != Some(false) {
            kept.extend(lines[..share].concat());
        }
        lines[share..].concat()
    }
}

/// A count of the boards would no longer be true.
pub(super) fn is_count(line: &[u8]) -> bool {
    str::from_utf8(line.trim_ascii()).is_ok_and(|number| number.parse::<u64>().is_ok())
}
