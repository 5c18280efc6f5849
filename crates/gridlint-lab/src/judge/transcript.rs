//! What a process printed, in bounded memory.

/// Bytes kept from each end. Prints start at the head, and a crash is at the tail.
const KEPT: usize = 32 << 10;

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: usize,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        self.length = self.length.saturating_add(bytes.len());
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        if self.tail.len() > 2 * KEPT {
            self.tail.drain(..self.tail.len() - KEPT);
        }
    }

    pub fn clear(&mut self) {
        self.head.clear();
        self.tail.clear();
        self.length = 0;
    }

    /// The number of bytes printed, kept or not.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn text(&self) -> String {
        let whole = self.length == self.head.len() + self.tail.len();
        let gap: &[u8] = if whole { b"" } else { "…".as_bytes() };
        String::from_utf8_lossy(&[&self.head, gap, &self.tail].concat()).into_owned()
    }
}

/// At most the `first` and `last` lines of a text, each cut to a readable width.
pub fn excerpt(text: &str, first: usize, last: usize) -> String {
    let mut lines: Vec<String> = text
        .trim_start_matches('\n')
        .trim_end()
        .lines()
        .map(clip)
        .collect();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…".to_owned()]);
    }
    lines.join("\n")
}

/// A line cut to a readable width.
pub fn clip(line: &str) -> String {
    const WIDTH: usize = 200;
    match line.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_both_ends() {
        let mut transcript = Transcript::default();
        for number in 0..100_000 {
            transcript.push(format!("{number}\n").as_bytes());
        }
        let text = transcript.text();
        assert!(text.len() < 4 * KEPT);
        assert_eq!(excerpt(&text, 2, 1), "0\n1\n…\n99999");
    }

    #[test]
    fn long_lines_are_cut_between_characters() {
        assert_eq!(clip(&"é".repeat(500)), "é".repeat(200) + "…");
    }
}
