//! Records in, entries out: what the schema makes of each value and each line.

use std::ops::Range;

use gridlint_text::{
    FEWEST_CELLS, Field, Flaw, Found, Kind, Notation, Pick, Value, classify, find_in_passage,
    is_negligible, is_whole_number, wording,
};

use crate::batch::{Content, Findings, RawEntry};
use crate::record::{Body, Fill, Record, Sink, lines, offset_in};
use crate::schema::{Role, Schema};
use crate::skeleton::{Part, Skeleton};
use crate::walk::{Path, Visitor, is_tag, walk};

/// Takes the findings so far if it wants them, and says whether more are wanted.
pub(crate) type Outlet<'a> = &'a mut dyn FnMut(&mut Findings, bool) -> bool;

pub(crate) struct Extractor<'a> {
    schema: &'a Schema,
    /// Boards that lie within this text are not copied. It starts `offset` bytes into the file.
    text: &'a [u8],
    offset: u64,
    pub findings: Findings,
    pub outlet: Option<Outlet<'a>>,
    path: Path,
    record: Range<u32>,
    skeleton: Option<Skeleton>,
    /// The records since one last fitted the skeleton.
    misses: u32,
    /// The parts of the record at hand, while it may yet give a skeleton.
    lesson: Option<Vec<(Range<usize>, Part)>>,
}

impl<'a> Extractor<'a> {
    /// Reuses the buffers of `findings`.
    pub fn new(schema: &'a Schema, text: &'a [u8], offset: u64, mut findings: Findings) -> Self {
        findings.clear();
        let mut path = Path::default();
        path.is_flat = schema.traits.has_flat_names;
        Self {
            schema,
            text,
            offset,
            findings,
            outlet: None,
            path,
            record: 0..0,
            skeleton: None,
            misses: 0,
            lesson: None,
        }
    }

    fn notation(&self) -> &'a Notation {
        self.schema.habits.notation()
    }

    fn start_record(&mut self, bytes: &[u8]) {
        let start = offset_in(self.text, bytes);
        self.record = start.map_or(0..0, |start| start as u32..(start + bytes.len()) as u32);
    }

    fn push(&mut self, field: &str, line: u64, content: Content, start: usize, size: usize) {
        self.findings.has_other_sizes |= content != Content::Flawed && size != 9;
        let entry = RawEntry {
            content,
            start: start as u32,
            size: size as u8,
            spelling: 0,
            field: self.findings.field(field),
            line,
            record: self.record.clone(),
        };
        self.findings.entries.push(entry);
    }

    fn push_flaw(&mut self, field: &str, line: u64, flaw: Flaw) {
        self.lesson = None;
        self.push(field, line, Content::Flawed, self.findings.flaws.len(), 0);
        self.findings.flaws.push(flaw);
    }

    /// Adds a board or a miss that was found in `text`.
    fn push_found(&mut self, field: &str, line: u64, found: &Found, text: &[u8]) {
        let start = self.findings.copies.len();
        let flaw = match self.schema.habits.read(found, &mut self.findings.copies) {
            Some(Ok(spelling)) => {
                self.push(field, line, Content::Copied, start, found.size);
                let spelling = self.findings.spelling(&spelling);
                return (self.findings.entries.last_mut())
                    .into_iter()
                    .for_each(|e| e.spelling = spelling);
            }
            Some(Err(Flaw::CellCount { found, expected }))
                if self.schema.traits.is_sheet
                    && (FEWEST_CELLS..expected).contains(&found)
                    && matches!(text, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit)) =>
            {
                Flaw::LostZeros { found, expected }
            }
            Some(Err(flaw)) => flaw,
            None => Flaw::not_a_board(text),
        };
        self.push_flaw(field, line, flaw);
    }

    /// Adds `text` if it is a board that needs no translating.
    fn push_plain(&mut self, field: &str, line: u64, text: &[u8]) -> bool {
        let size = self.notation().plain_size(text);
        let Some(size) = size.filter(|&size| self.schema.habits.accepts(size)) else {
            return false;
        };
        match offset_in(self.text, text) {
            Some(start) => self.push(field, line, Content::InText, start, size),
            None => {
                self.push(
                    field,
                    line,
                    Content::Copied,
                    self.findings.copies.len(),
                    size,
                );
                self.findings.copies.extend_from_slice(text);
            }
        }
        let part = Part::Board(self.findings.field(field), size as u8);
        self.note(text, part);
        true
    }

    /// Where one entry is taken from each record, replaces those since `mark` if there are several.
    fn allow_only_one(&mut self, field: &str, line: u64, mark: usize) {
        if self.schema.pick.is_some() && self.findings.entries.len() > mark + 1 {
            self.findings.entries.truncate(mark);
            self.push_flaw(field, line, Flaw::Several);
        }
    }

    /// Whether it only comes near a board that is smaller than the file's, as any few numbers may.
    fn is_chance(&self, found: &Found) -> bool {
        let is_sound = || {
            matches!(
                self.schema.habits.read(found, &mut Vec::new()),
                Some(Ok(_) | Err(Flaw::OtherSize { .. }))
            )
        };
        found.size < self.schema.habits.size() && !is_sound()
    }

    fn read_passage(&mut self, first_line: u64, text: &[u8]) {
        let (schema, notation) = (self.schema, self.notation());
        let start = self.offset + offset_in(self.text, text).unwrap_or(0) as u64;
        let is_answers = schema.pick == Some(Pick::Answer) && schema.lines.grid_cells == 0;
        if is_answers && schema.traits.has_bare_lines && start >= schema.lines.heading_end {
            return self.read_answers(first_line, text, start);
        }
        let mut last_line = (u64::MAX, 0);
        find_in_passage(text, notation, true, &mut |found| {
            let (line, bytes) = (first_line + found.line, &text[found.bytes.clone()]);
            let is_worded_alike = || {
                let wordings = &schema.lines.wordings;
                !wordings.is_empty()
                    && wording(bytes, notation).is_some_and(|w| wordings.contains(&w))
            };
            let is_entry = match found.kind {
                Kind::Comment(has_board) => {
                    let first = &mut self.findings.commented_line;
                    *first = first.or(has_board.then_some(line));
                    false
                }
                Kind::Rule if schema.lines.grid_cells > 0 => return,
                Kind::Rule => false,
                _ if schema.habits.is_drawn(bytes) => false,
                _ if schema.field().is_some() => start >= schema.lines.heading_end,
                Kind::Prose => is_worded_alike(),
                _ if found.is_among_words && !found.is_grid && self.is_chance(&found) => {
                    last_line.0 != line && is_worded_alike()
                }
                Kind::Scrap(_) => !schema
                    .lines
                    .is_figure(bytes, start + found.bytes.start as u64),
                Kind::Board(_) | Kind::Near(_) => true,
            };
            if last_line.0 != line {
                last_line = (line, self.findings.entries.len());
                self.findings.skipped_lines += u64::from(!is_entry) * lines(bytes).count() as u64;
            }
            if is_entry {
                self.start_record(bytes);
                match schema.field() {
                    Some(field) => self.push_flaw(field, line, Flaw::Missing),
                    None => self.push_found("", line, &found, bytes),
                }
                self.allow_only_one("", line, last_line.1);
            }
        });
    }

    /// Each line is an answer, so that a bad one keeps its place.
    fn read_answers(&mut self, first_line: u64, text: &[u8], mut offset: u64) {
        for (line, bytes) in (first_line..).zip(lines(text)) {
            offset += bytes.len() as u64;
            if offset <= self.schema.lines.comments {
                self.findings.skipped_lines += 1;
                continue;
            }
            let all = classify(&Value::text(bytes), self.notation());
            if all.len() > 1 && all.iter().all(|found| !found.is_among_words) {
                self.push_flaw("", line, Flaw::Several);
            } else {
                self.push_found("", line, &Pick::Answer.from(bytes, self.notation()), bytes);
            }
        }
    }

    /// Whether what was found in `value` is an entry, in a field with this role.
    fn is_entry(&self, found: &Found, value: &Value<'_>, role: &Role) -> bool {
        let text = value.bytes().unwrap_or_default();
        let is_number = matches!(value, Value::Numeral(_) | Value::Number(_));
        let is_flat = !found.is_grid
            && !matches!(
                found.kind,
                Kind::Near(Flaw::RowCount { .. } | Flaw::RowLength { .. })
            );
        match (role, &found.kind) {
            (Role::Side, Kind::Board(draft)) => !draft.is_binary() && !draft.is_figure(),
            (Role::Side, Kind::Near(flaw)) => *flaw != Flaw::OneHot && !self.is_chance(found),
            (Role::Boards | Role::Records(_), _) if !found.is_among_words => true,
            _ if self.schema.habits.is_drawn(text) => false,
            _ if found.is_among_words && self.is_chance(found) => false,
            (Role::Text(_), Kind::Scrap(_)) => !is_number,
            (Role::Beside, Kind::Scrap(_)) => {
                text.len() >= FEWEST_CELLS && !is_whole_number(text) && !text.contains(&b',')
            }
            (Role::Searched | Role::Beside, _) if is_flat && self.is_chance(found) => false,
            _ => found.is_meant(),
        }
    }

    /// Notes a part of the record at hand, if a skeleton is being learned.
    fn note(&mut self, bytes: &[u8], part: Part) {
        let Some(lesson) = &mut self.lesson else {
            return;
        };
        let record = &self.text[self.record.start as usize..self.record.end as usize];
        match offset_in(record, bytes) {
            Some(start) => lesson.push((start..start + bytes.len(), part)),
            None if matches!(part, Part::Filler { .. }) => {}
            None => self.lesson = None,
        }
    }

    /// Notes where the cells of a board lie, if it is a list of them, or of its rows, as they are.
    fn note_cells(&mut self, field: &str, value: &Value<'_>) {
        fn leaves<'v>(value: &'v Value<'_>) -> Vec<&'v Value<'v>> {
            let inside =
                |members: &'v [Field<'_>]| members.iter().flat_map(|m| leaves(&m.value)).collect();
            value.members().map_or_else(|| vec![value], inside)
        }
        if self.lesson.is_none() {
            return;
        }
        let leaves = leaves(value);
        let texts: Vec<&[u8]> = leaves
            .iter()
            .map(|leaf| leaf.bytes().unwrap_or(b"?"))
            .collect();
        let is_even =
            [1, 9].contains(&texts[0].len()) && texts.iter().all(|t| t.len() == texts[0].len());
        if !is_even
            || self.notation().plain_size(&texts.concat()) != Some(9)
            || self.notation().offset != 0
        {
            return self.lesson = None;
        }
        for (leaf, text) in leaves.iter().zip(&texts) {
            let is_number = matches!(leaf, Value::Numeral(_));
            self.lesson.take_if(|_| is_number && text.len() > 1);
            self.note(text, Part::Cells(is_number));
        }
        let (last, part) = (
            texts[texts.len() - 1],
            Part::End(self.findings.field(field)),
        );
        self.note(&last[last.len()..], part);
    }
}

impl Sink for Extractor<'_> {
    fn take(&mut self, record: Record<'_>) {
        let (line, bytes, mark) = (record.line, record.bytes, self.findings.entries.len());
        self.start_record(bytes);
        // Learning costs a little, so it is tried less and less often while it is in vain.
        self.misses += 1;
        self.lesson = (self.misses.is_power_of_two() && !self.record.is_empty()).then(Vec::new);
        match record.body {
            Body::Heading => self.findings.skipped_lines += 1,
            Body::Broken(flaw) => self.push_flaw("", line, flaw),
            Body::Passage => {
                if self.schema.field().is_some()
                    || !self.push_plain("", line, bytes.trim_ascii_end())
                {
                    self.lesson = None;
                    self.read_passage(line, bytes);
                }
            }
            Body::Row(_) | Body::Part(..) => {
                let is_row = matches!(record.body, Body::Row(_));
                let mut path = std::mem::take(&mut self.path);
                walk(record, &mut path, self);
                self.path = path;
                if is_row && self.findings.entries.len() == mark {
                    self.push_flaw(self.schema.field().unwrap_or_default(), line, Flaw::NoBoard);
                } else if is_row {
                    self.allow_only_one("", line, mark);
                }
            }
        }
        if let Some(parts) = self
            .lesson
            .take()
            .filter(|_| self.findings.entries.len() > mark)
        {
            self.skeleton = Skeleton::learn(bytes, parts).or(self.skeleton.take());
        }
    }

    fn skim<'t>(&mut self, text: &'t [u8], line: &mut u64) -> &'t [u8] {
        let (Some(skeleton), Some(start)) = (&self.skeleton, offset_in(self.text, text)) else {
            return text;
        };
        let (block, notation) = (&self.text[..start + text.len()], self.notation());
        let first_line = *line;
        let end = skeleton.skim(block, start, line, notation, &mut self.findings);
        // A skeleton that pays its way is not learned anew for one odd record.
        if *line - first_line >= u64::from(u8::BITS) {
            self.misses = 2;
        }
        &text[end - start..]
    }

    fn gather(&mut self, field: &str, rows: Range<u64>, fill: Fill<'_>) -> bool {
        let (size, start) = (self.schema.habits.size(), self.findings.copies.len());
        let count = (rows.end - rows.start) as usize;
        self.findings.copies.resize(start + count * size * size, 0);
        if size > 9 || !fill(&mut self.findings.copies[start..]) {
            self.findings.copies.truncate(start);
            return false;
        }
        self.push(field, rows.start, Content::Copied, start, size);
        let first = self.findings.entries[self.findings.entries.len() - 1].clone();
        self.findings
            .entries
            .extend((1..count).map(|index| RawEntry {
                start: (start + index * size * size) as u32,
                line: rows.start + index as u64,
                ..first.clone()
            }));
        true
    }

    fn goes_on(&mut self, waiting: bool) -> bool {
        (self.outlet.as_mut()).is_none_or(|outlet| outlet(&mut self.findings, waiting))
    }
}

impl Visitor for Extractor<'_> {
    fn value(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> bool {
        let (role, name, value) = (self.schema.role(path), path.name(), &field.value);
        let is_expected = matches!(role, Role::Boards | Role::Records(_));
        if let Some(text) = value.bytes() {
            let is_lax = matches!(role, Role::Searched | Role::Beside | Role::Side);
            if *role == Role::Ignored || (is_lax && is_negligible(text)) {
                let is_numbered = field.name.contains(|c: char| c.is_ascii_digit())
                    && field.name.parse::<u64>().is_err();
                if !path.level.is_item && !is_tag(&field.name, true) && !is_numbered {
                    let is_number = matches!(value, Value::Numeral(_));
                    self.note(
                        text,
                        Part::Filler {
                            is_number,
                            is_short: is_lax,
                        },
                    );
                }
                return true;
            }
            self.lesson.take_if(|_| matches!(value, Value::Numeral(_)));
            if *role != Role::Side && self.push_plain(name, field.line, text) {
                return true;
            }
        }
        let found = match (self.schema.pick, value) {
            _ if *role == Role::Ignored => return false,
            (Some(pick), Value::Text(text)) if is_expected => {
                vec![pick.from(text, self.notation())]
            }
            _ => classify(value, self.notation()),
        };
        let (mark, text) = (self.open(), value.bytes().unwrap_or_default());
        let is_picked = self.schema.pick.is_some() && is_expected;
        for found in found.iter().filter(|found| !guess || found.is_meant()) {
            if is_picked || self.is_entry(found, value, role) {
                self.push_found(name, field.line, found, text);
            }
        }
        let is_worded_alike = || matches!(role, Role::Text(known) if wording(text, self.notation()).is_some_and(|w| known.contains(&w)));
        match (self.open() - mark, value) {
            (0, Value::List(_) | Value::Object(_)) => return found.iter().any(Found::is_meant),
            (0, Value::Flag(flag)) if is_expected => {
                self.push_flaw(name, field.line, Flaw::NotABoard(flag.to_string()))
            }
            (0, _) if is_expected || is_worded_alike() => {
                self.push_flaw(name, field.line, Flaw::not_a_board(text))
            }
            (0, _) => {}
            (1, Value::List(_)) => self.note_cells(name, value),
            _ => self.lesson = None,
        }
        true
    }

    fn open(&self) -> usize {
        self.findings.entries.len()
    }

    fn close(&mut self, path: &Path, field: &Field<'_>, mark: usize) {
        match (self.schema.role(path), self.open() - mark) {
            (Role::Records(name), 0) => self.push_flaw(name, field.line, Flaw::Missing),
            (Role::Boards, 0) => self.push_flaw(path.name(), field.line, Flaw::NoBoard),
            (Role::Records(name), _) if path.level.is_item => {
                self.allow_only_one(name, field.line, mark)
            }
            _ => {}
        }
    }
}
