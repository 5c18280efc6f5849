//! OpenSudoku's `<game data="…"/>`, and boards in the attributes or text of any other XML.

use std::borrow::Cow;
use std::io::Read;

use gridlint::phrase;
use gridlint::phrase::verbatim;
use gridlint_text::thresholds::{BOARD_OR_ROW, LARGEST, LONGEST_NUMERAL, SMALLEST, TEXT_LIMIT};
use gridlint_text::{Field, Value};
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::layout::{Form, Layout, Reader, Streamer};
use crate::input::Source;
use crate::problem::{Cause, Stop};
use crate::record::{MOST_LEVELS, Record, Sink, count_lines};

/// More children than the largest board has cells.
const MOST_HELD: usize = 1024;
/// A child with a longer text is no cell or row.
const LONGEST_HELD: usize = 80;

struct Xml;

pub(crate) fn layout() -> Layout {
    Layout::new(Reader::Stream(Box::new(Xml)), Form::Elements)
}

/// An element that has not ended.
#[derive(Default)]
struct Open {
    name: String,
    line: u64,
    /// Its text since its start or its last child.
    text: Vec<u8>,
    has_children: bool,
    /// Whether any child is not among those held.
    has_others: bool,
    /// Its last children, if they are alike and short enough to be the cells or rows of a board.
    held: Vec<Field<'static>>,
}

impl Streamer for Xml {
    fn stream(&self, source: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        // The first stands for the document itself.
        let (mut open, mut line) = (vec![Open::default()], 0);
        let result = parse(source, &mut open, &mut line, sink);
        for element in &mut open {
            element.send_loose_text(sink);
            element.release(sink);
        }
        result.map_err(|cause| cause.at(line))
    }
}

fn parse(
    source: &mut Source<'_>,
    open: &mut Vec<Open>,
    line: &mut u64,
    sink: &mut dyn Sink,
) -> Result<(), Cause> {
    let mut reader = quick_xml::Reader::from_reader(source.take(TEXT_LIMIT as u64));
    let mut buffer = Vec::new();
    while sink.goes_on(false) {
        *line += count_lines(&buffer);
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let text = open.last_mut().map(|element| &mut element.text);
        if reader.get_ref().limit() == 0 {
            return Err(Cause::TooLong);
        }
        let room = TEXT_LIMIT.saturating_sub(text.as_ref().map_or(0, |text| text.len()));
        reader.get_mut().set_limit(room as u64);
        let event = event.map_err(damaged)?;
        match (&event, text) {
            (Event::Start(start) | Event::Empty(start), _) => {
                if open.len() > MOST_LEVELS {
                    return Err(Cause::TooDeep(MOST_LEVELS));
                }
                if let Some(parent) = open.last_mut() {
                    parent.send_loose_text(sink);
                    parent.has_children = true;
                }
                open.push(Open::new(start, *line, sink).map_err(damaged)?);
                if matches!(event, Event::Empty(_)) {
                    close(open, sink);
                }
            }
            (Event::End(_), _) => close(open, sink),
            (Event::Text(more), Some(text)) => text.extend(more.as_bytes()),
            (Event::CData(more), Some(text)) => text.extend(more.as_bytes()),
            (Event::GeneralRef(reference), Some(text)) => {
                let numbered = reference
                    .resolve_char_ref()
                    .ok()
                    .flatten()
                    .map(String::from);
                let named = || {
                    str::from_utf8(reference.as_bytes())
                        .ok()
                        .and_then(resolve_xml_entity)
                };
                text.extend(numbered.as_deref().or_else(named).unwrap_or(" ").bytes());
            }
            (Event::Eof, _) => {
                return open.get(1).map_or(Ok(()), |_| Err(Cause::Truncated("XML")));
            }
            _ => {}
        }
    }
    Ok(())
}

fn damaged(error: quick_xml::Error) -> Cause {
    match error {
        quick_xml::Error::Io(error) => Cause::Damaged(verbatim(error)),
        error => Cause::Damaged(phrase!("not XML: {error}", error = verbatim(error))),
    }
}

fn send(field: Field<'_>, sink: &mut dyn Sink) {
    sink.take(Record::Part(&[], &field), field.line, &[]);
}

/// Ends the innermost element.
fn close(open: &mut Vec<Open>, sink: &mut dyn Sink) {
    let Some(mut element) = open.pop() else {
        return;
    };
    if element.has_children {
        element.send_loose_text(sink);
    }
    let is_cell = |item: &Field<'_>| {
        item.value
            .bytes()
            .is_some_and(|text| text.len() <= LONGEST_NUMERAL)
    };
    let is_row =
        element.held.iter().all(is_cell) && (SMALLEST..=LARGEST).contains(&element.held.len());
    let value = match element.has_children {
        false => Value::Text(Cow::Owned(element.text.trim_ascii().to_vec())),
        true if is_row && !element.has_others && element.held.len() != BOARD_OR_ROW => {
            Value::List(std::mem::take(&mut element.held))
        }
        true => {
            open.last_mut()
                .into_iter()
                .for_each(|parent| parent.has_others = true);
            return element.release(sink);
        }
    };
    let field = value.named(element.name, element.line);
    let is_short = field
        .value
        .bytes()
        .is_none_or(|text| text.len() <= LONGEST_HELD);
    match open.last_mut() {
        Some(parent) => {
            let is_unlike = parent
                .held
                .last()
                .is_some_and(|last| last.name != field.name);
            if is_unlike || !is_short || parent.held.len() == MOST_HELD {
                parent.has_others = true;
                parent.release(sink);
            }
            if is_short {
                parent.held.push(field)
            } else {
                send(field, sink)
            }
        }
        None => send(field, sink),
    }
}

impl Open {
    /// Sends the element's attributes as a record of their own.
    fn new(start: &BytesStart<'_>, line: u64, sink: &mut dyn Sink) -> quick_xml::Result<Self> {
        let name = start.local_name().as_ref().to_owned();
        let mut fields = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let value = match value {
                Cow::Borrowed(text) => Value::text(text.as_bytes().trim_ascii()),
                Cow::Owned(text) => Value::Text(Cow::Owned(text.trim().into())),
            };
            fields.push(value.named(attribute.key.local_name().into_inner(), line));
        }
        send(
            Value::Object(fields).named(["<", &name, ">"].concat(), line),
            sink,
        );
        Ok(Self {
            name,
            line,
            ..Self::default()
        })
    }

    /// Sends any text that stands between its children.
    fn send_loose_text(&mut self, sink: &mut dyn Sink) {
        if let text @ [_, ..] = self.text.trim_ascii() {
            send(
                Value::text(text).named(format!("{} text", self.name), self.line),
                sink,
            );
        }
        self.text.clear();
    }

    /// Sends the children that are held, as one list if there are enough of them for a board.
    fn release(&mut self, sink: &mut dyn Sink) {
        let held = std::mem::take(&mut self.held);
        let is_filled = |item: &Field<'_>| item.value.bytes() != Some(&[]);
        match (held.len() + 1 >= SMALLEST || !self.has_others) && held.iter().any(is_filled) {
            true => send(Value::List(held).named(self.name.clone(), self.line), sink),
            false => held.into_iter().for_each(|field| send(field, sink)),
        }
    }
}
