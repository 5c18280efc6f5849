//! A file that is one reply of a model, from its start to its end.

use gridlint_text::{TEXT_LIMIT, Value};

use crate::layout::{Layout, Streamer};
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink};
use crate::source::Source;

struct Reply;

pub(super) fn layout() -> Layout {
    Layout::stream(Reply, "one reply")
}

impl Streamer for Reply {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        while !source.has_ended() {
            if source.ahead().len() > TEXT_LIMIT {
                return Err(Cause::TooLong.into());
            }
            source.read_more();
        }
        source.check()?;
        sink.take(Record::new(0, &[], Body::Row(Value::text(source.ahead()))));
        Ok(())
    }
}
