//! Plain text, with each board on one line or over several, among anything else.

use gridlint_text::{Notation, settled_length};

use crate::layout::{Claim, Layout, Sample, Splitter};
use crate::record::{Body, Record, Sink, lines, whole_lines};

struct Text(Notation);

pub(super) fn sniff(sample: &Sample<'_>) -> Option<Layout> {
    sample.is_forced.then(|| layout(sample))
}

pub(super) fn layout(sample: &Sample<'_>) -> Layout {
    let mut layout = Layout::blocks(Text(sample.notation.clone()), Claim::Possible);
    layout.traits.has_bare_lines = true;
    layout
}

impl Splitter for Text {
    fn cut(&self, text: &[u8], waiting: bool) -> usize {
        settled_length(whole_lines(text), &self.0, waiting)
    }

    fn split(&self, text: &[u8], _: u64, sink: &mut dyn Sink) -> u64 {
        // A line that is a board and little else is in no grid, and may be like the next.
        let is_board = |line: &[u8]| self.0.plain_line(line).is_some();
        split_lines(text, sink, is_board, |line, bytes, sink| {
            sink.take(Record::new(line, bytes, Body::Passage));
        })
    }
}

/// Hands each line that `is_record` to `take`, and the lines between those to `sink` as passages.
pub(super) fn split_lines(
    mut text: &[u8],
    sink: &mut dyn Sink,
    is_record: impl Fn(&[u8]) -> bool,
    take: impl Fn(u64, &[u8], &mut dyn Sink),
) -> u64 {
    let mut line = 0;
    loop {
        text = sink.skim(text, &mut line);
        let others = lines(text).take_while(|line| !is_record(line));
        let (count, length) =
            others.fold((0, 0), |(count, sum), line| (count + 1, sum + line.len()));
        let (passage, rest) = text.split_at(length);
        if count > 0 {
            sink.take(Record::new(line, passage, Body::Passage));
        }
        let Some(record) = lines(rest).next() else {
            return line + count;
        };
        take(line + count, record, sink);
        (text, line) = (&rest[record.len()..], line + count + 1);
    }
}
