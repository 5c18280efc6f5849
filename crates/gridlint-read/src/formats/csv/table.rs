use std::borrow::Cow;
use std::ops::Range;

use gridlint_text::{Field, Flaw, Notation, Value, settled_length};

use super::rows::{Row, Rows, closed_length, has_quoted_fields, is_open};
use crate::layout::Splitter;
use crate::record::{Body, Record, Sink, count_lines, lines, whole_lines};

pub(super) struct Table {
    pub separator: u8,
    /// From the header, or else their numbers.
    pub names: Vec<String>,
    /// The runs of columns that have a cell each.
    pub cell_runs: Vec<Range<usize>>,
    /// The names as they stand in the file, to know the header when it comes again.
    pub heading: Vec<Vec<u8>>,
    /// The bytes before the header, or before the first row.
    pub preamble: usize,
    pub notation: Notation,
}

impl Table {
    /// Whether the row is a line of plain text in the table.
    fn is_stray(&self, row: &Row<'_>) -> bool {
        let (own, width) = (row.fields.len(), self.names.len());
        match width {
            _ if is_open(lines(row.bytes).next().unwrap_or_default()) => false,
            1 => row.bytes.trim_ascii().is_empty() || row.is_comment(),
            // A last line with no ending may be a row that was cut off.
            _ if !row.is_ended
                && !row.is_comment()
                && row.bytes.iter().any(u8::is_ascii_alphanumeric) =>
            {
                false
            }
            _ => own == 1 || (own != width && row.is_comment()),
        }
    }

    fn is_heading(&self, row: &Row<'_>) -> bool {
        // A file that was joined to another brings its byte order mark.
        let is_same = |(field, name): (&Cow<'_, [u8]>, &Vec<u8>)| {
            let field = field.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(field);
            field == name || matches!(field, [b'"', inside @ .., b'"'] if inside == name)
        };
        row.fields.len() == self.heading.len() && row.fields.iter().zip(&self.heading).all(is_same)
    }

    fn body<'a>(&'a self, row: Row<'a>, line: u64) -> Option<Body<'a>> {
        let (own, width) = (row.fields.len(), self.names.len());
        if self.is_heading(&row) {
            return Some(Body::Heading);
        } else if own > 1 && row.fields.iter().all(|field| field.is_empty()) {
            return None;
        } else if !row.is_ended && row.bytes.ends_with(b"\n") {
            let message = "a quote opens in this row and never closes, so the rest was not read";
            return Some(Body::Broken(Flaw::Syntax(message.into())));
        }
        // A field too many or too few shifts every cell after it.
        if let Some(run) = self.cell_runs.first().filter(|_| own != width) {
            let (found, expected) = ((run.len() + own).saturating_sub(width), run.len());
            return Some(Body::Broken(Flaw::CellCount { found, expected }));
        }
        let mut values = row.fields.into_iter().map(Value::Text);
        let (mut fields, mut column): (Vec<Field<'a>>, _) = (Vec::with_capacity(own), 0);
        while column < own.max(width) {
            let run = self.cell_runs.iter().find(|run| run.start == column);
            let value = match run {
                Some(run) => Value::List(
                    values
                        .by_ref()
                        .take(run.len())
                        .map(|v| v.named("", line))
                        .collect(),
                ),
                None => values.next().unwrap_or(Value::Null),
            };
            let name = self.names.get(column).map(|name| Cow::Borrowed(&**name));
            fields.push(value.named(
                name.unwrap_or_else(|| (column + 1).to_string().into()),
                line,
            ));
            column += run.map_or(1, Range::len);
        }
        Some(Body::Row(Value::Object(fields)))
    }
}

impl Splitter for Table {
    fn cut(&self, text: &[u8], waiting: bool) -> usize {
        let text = whole_lines(text);
        // Only a line with a quote left open can hide the ending of a row.
        let (mut rows, mut last_open) = (Rows::new(text, self.separator), 0);
        loop {
            rows.rest = &rows.rest[closed_length(rows.rest)..];
            let Some(line) = lines(rows.rest).next() else {
                break;
            };
            let start = text.len() - rows.rest.len();
            match is_open(line).then(|| rows.next()).flatten() {
                None => rows.rest = &rows.rest[line.len()..],
                Some(row) if !row.is_ended => return self.cut(&text[..start], waiting),
                Some(row) => last_open = start + row.bytes.len(),
            }
        }
        let is_stray = |line: &&[u8]| {
            !(self.names.len() > 1 && has_quoted_fields(line, self.separator))
                && Rows::new(line, self.separator).all(|row| self.is_stray(&row))
        };
        let strays = text[last_open..]
            .split_inclusive(|&byte| byte == b'\n')
            .rev()
            .take_while(is_stray);
        let end = text.len() - strays.map(<[u8]>::len).sum::<usize>();
        end + settled_length(&text[end..], &self.notation, waiting)
    }

    fn split(&self, text: &[u8], offset: u64, sink: &mut dyn Sink) -> u64 {
        let preamble = (self.preamble as u64)
            .saturating_sub(offset)
            .min(text.len() as u64) as usize;
        let (mut rows, mut line) = (Rows::new(&text[preamble..], self.separator), 0);
        let mut strays = 0..preamble;
        loop {
            if strays.is_empty() {
                rows.rest = sink.skim(rows.rest, &mut line);
                strays.start = text.len() - rows.rest.len();
                strays.end = strays.start;
            }
            let row = rows.next();
            if let Some(row) = row
                .as_ref()
                .filter(|row| self.is_stray(row) && !self.is_heading(row))
            {
                strays.end += row.bytes.len();
                continue;
            }
            if let passage @ [_, ..] = &text[std::mem::take(&mut strays)] {
                sink.take(Record::new(line, passage, Body::Passage));
                line += count_lines(passage);
            }
            let Some(row) = row else {
                return line;
            };
            let bytes = row.bytes;
            if let Some(body) = self.body(row, line) {
                sink.take(Record::new(line, bytes, body));
            }
            line += count_lines(bytes);
        }
    }
}
