//! Plain text, with each board on one line or over several, among anything else. Or else one text, such as a reply.

use gridlint_text::thresholds::TEXT_LIMIT;
use gridlint_text::{Notation, Value, settled_length};

use super::layout::{Form, Layout, Reader, Splitter, Streamer};
use crate::input::Source;
use crate::problem::{Cause, Stop};
use crate::record::{Record, Sink, whole_lines};

struct Text;

pub(crate) fn layout() -> Layout {
    Layout::new(Reader::Blocks(Box::new(Text)), Form::Lines)
}

impl Splitter for Text {
    fn cut(&self, text: &[u8], notation: &Notation, waiting: bool) -> usize {
        settled_length(whole_lines(text), notation, waiting)
    }

    fn split(&self, text: &[u8], _: u64, sink: &mut dyn Sink) {
        sink.take(Record::Passage, 0, text);
    }
}

/// How much of `text` is whole, where any lines at its end that are no record may be the start of a grid.
pub(super) fn cut_after_records(
    text: &[u8],
    is_record: impl Fn(&[u8]) -> bool,
    notation: &Notation,
    waiting: bool,
) -> usize {
    let others = text
        .split_inclusive(|&byte| byte == b'\n')
        .rev()
        .take_while(|line| !is_record(line));
    let records = text.len() - others.map(<[u8]>::len).sum::<usize>();
    records + settled_length(&text[records..], notation, waiting)
}

struct Whole;

/// For a file that is one text from its start to its end, and is `what` this says.
pub(crate) fn whole(what: &'static str) -> Layout {
    Layout::new(Reader::Stream(Box::new(Whole)), Form::Whole(what))
}

impl Streamer for Whole {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        while !source.has_ended() {
            if source.ahead().len() > TEXT_LIMIT {
                return Err(Cause::TooLong.into());
            }
            source.read_more();
        }
        source.check()?;
        sink.take(Record::Row(&Value::text(source.ahead())), 0, &[]);
        Ok(())
    }
}
