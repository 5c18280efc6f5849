//! SadMan's `.sdk`: grids in sections, of which some only look like boards.

use gridlint_text::thresholds::{CLASSIC, TEXT_LIMIT};

use super::layout::{Form, Layout, Reader, Streamer};
use crate::input::Source;
use crate::problem::{Cause, Stop};
use crate::record::{Record, Sink, count_lines, lines, whole_lines};

const DECOYS: [&[u8]; 3] = [b"[PencilMarks]", b"[Colours]", b"[Colors]"];
/// A section's name, and a line for each row.
const DECOY_LINES: usize = 1 + CLASSIC;

struct Sections;

pub(crate) fn layout() -> Layout {
    Layout::new(
        Reader::Stream(Box::new(Sections)),
        Form::Whole("a file of grids in sections"),
    )
}

/// Whether the line starts such a section.
pub(crate) fn is_decoy(line: &[u8]) -> bool {
    DECOYS
        .iter()
        .any(|decoy| line.trim_ascii().eq_ignore_ascii_case(decoy))
}

fn is_name(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [b'[', first, .., b']'] if first.is_ascii_alphabetic())
}

impl Streamer for Sections {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        let mut line = 0;
        while sink.goes_on(false) {
            let text = if source.has_ended() {
                source.ahead()
            } else {
                whole_lines(source.ahead())
            };
            let own = lines(text)
                .enumerate()
                .take_while(|(at, line)| *at == 0 || !is_name(line));
            let section = &text[..own.map(|(_, line)| line.len()).sum()];
            if section.len() == text.len() && !source.has_ended() {
                if source.ahead().len() > TEXT_LIMIT {
                    return Err(Cause::TooLong.at(line));
                }
                source.read_as_much_again();
                continue;
            }
            let skipped = lines(section)
                .take(DECOY_LINES)
                .filter(|_| lines(section).take(1).any(is_decoy));
            let mut rest = section;
            for heading in skipped {
                sink.take(Record::Heading, line, heading);
                (rest, line) = (&rest[heading.len()..], line + 1);
            }
            sink.take(Record::Passage, line, rest);
            line += count_lines(rest);
            let length = section.len();
            if length == 0 {
                return source.check().map_err(|error| Cause::Io(error).at(line));
            }
            std::io::BufRead::consume(source, length);
        }
        Ok(())
    }
}
