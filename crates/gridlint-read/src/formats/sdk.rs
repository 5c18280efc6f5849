//! SadMan's `.sdk`: grids in sections, of which some only look like boards.

use crate::layout::{Layout, Sample, Streamer};
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink, count_lines, lines, whole_lines};
use crate::source::Source;

const DECOYS: [&[u8]; 3] = [b"[PencilMarks]", b"[Colours]", b"[Colors]"];
/// A section's name, and a line for each row.
const DECOY_LINES: usize = 10;

struct Sections;

pub(super) fn sniff(sample: &Sample<'_>) -> Option<Layout> {
    let has_sections =
        memchr::memchr(b'[', sample.text).is_some() && lines(sample.text).any(is_decoy);
    (has_sections || sample.is_forced).then(|| Layout::stream(Sections, "a file of grids"))
}

fn is_decoy(line: &[u8]) -> bool {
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
                if source.ahead().len() > gridlint_text::TEXT_LIMIT {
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
                sink.take(Record::new(line, heading, Body::Heading));
                (rest, line) = (&rest[heading.len()..], line + 1);
            }
            sink.take(Record::new(line, rest, Body::Passage));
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
