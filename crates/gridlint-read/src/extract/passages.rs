//! The entries of lines that are in no field.

use gridlint_text::{
    Arrangement, Flaw, Found, Kind, Medium, Passage, Stated, Value, classify, has_address,
    is_stray_link, wording,
};

use super::collector::Collector;
use crate::plan::Links;
use crate::record::{lines, offset_in};

impl Collector<'_, '_> {
    /// Adds the entries of a passage that starts on this line.
    pub fn take_passage(&mut self, text: &[u8], first_line: u64) {
        let planned = &self.plan.lines;
        let offset = self.offset + offset_in(self.text, text).unwrap_or(0) as u64;
        if self.target.usage.is_reply()
            && !planned.has_grids
            && self.plan.form.has_bare_lines()
            && offset >= planned.heading_end
        {
            return self.take_answers(text, first_line, offset);
        }
        let mut passage = Passage::new(text, self.notation(), Medium::File);
        // A line may have several things on it.
        let (mut last_line, mut mark) = (None, self.len());
        loop {
            if let Some((at, line)) = passage.settled().filter(|_| self.lenders.is_empty())
                && let Some((count, length)) = self.take_plain_lines(&text[at..], first_line + line)
            {
                passage.skip(count * length, count as u64);
            }
            let has_more = passage.read_on(&mut |found| {
                let (line, bytes) = (first_line + found.line, &text[found.bytes.clone()]);
                let is_first = last_line.replace(line) != Some(line);
                if is_first {
                    self.lend_rules("", true, mark);
                    if found.is_puzzle()
                        || (found.arrangement != Arrangement::Grid && has_address(bytes))
                    {
                        self.start_record(bytes);
                        self.refuse_link_if_late(line);
                    }
                    mark = self.len();
                }
                if let Kind::Puzzle(puzzle) = &found.kind {
                    self.add_lender(puzzle, "");
                }
                if !self.is_line_entry(&found, bytes, offset + found.bytes.start as u64) {
                    return self.skip_lines(&found, bytes, line, is_first);
                }
                self.start_record(bytes);
                match self.target.field() {
                    None => self.push_found(None, line, &found, bytes),
                    field => self.push_flaw(field, line, Flaw::Missing),
                }
                self.allow_only_one(None, line, mark);
            });
            if !has_more {
                return self.lend_rules("", true, mark);
            }
        }
    }

    /// Adds the lines at the start of the text that are each a plain board. Says how many, and how long each is.
    #[inline]
    fn take_plain_lines(&mut self, text: &[u8], line: u64) -> Option<(usize, usize)> {
        let is_wanted = self.target.field().is_none()
            && !self.plan.may_have_lost_digits
            && !self.text.is_empty();
        let (count, length) = is_wanted.then(|| self.habits().plain_lines(text))??;
        self.start_record(&text[..length]);
        self.push_plain(None, line, text[..length].trim_ascii_end());
        self.entries.repeat_last(count - 1, length);
        Some((count, length))
    }

    #[inline]
    fn is_line_entry(&self, found: &Found, text: &[u8], offset: u64) -> bool {
        let (planned, habits) = (&self.plan.lines, self.habits());
        let is_worded_alike = || {
            !planned.wordings.is_empty()
                && !planned.is_program
                && wording(text, self.notation()).is_some_and(|own| planned.wordings.contains(&own))
        };
        match found.kind {
            Kind::Comment(_) | Kind::Rule => false,
            _ if habits.is_drawn(text) => false,
            // In a table, it is a row that lacks the field.
            _ if self.target.field().is_some() => offset >= planned.heading_end,
            Kind::Prose => {
                is_worded_alike() || (self.plan.links == Links::Present && is_stray_link(text))
            }
            _ if (found.is_among_words() || planned.is_program) && habits.is_chance(found) => {
                is_worded_alike()
            }
            Kind::Scrap(_) => !planned.allows_scrap(text, offset),
            Kind::Board | Kind::Puzzle(_) | Kind::Near(_) => true,
        }
    }

    fn skip_lines(&mut self, found: &Found, text: &[u8], line: u64, is_first: bool) {
        if !Stated::is_silent(text) {
            let rules = Stated::rules_in(text, &self.notation().rulebook);
            self.start_record(text);
            self.refuse_if_late(
                &Stated {
                    rules,
                    ..Stated::default()
                },
                line,
            );
        }
        let is_frame = matches!(found.kind, Kind::Rule) && self.plan.lines.has_grids;
        let count = if found.arrangement == Arrangement::Grid {
            lines(text).count() as u64
        } else {
            1
        };
        self.entries.skipped_lines += u64::from(is_first && !is_frame) * count;
        if let Kind::Comment(true) = found.kind {
            self.entries.commented_line.get_or_insert(line);
        }
    }

    /// Each line is an answer, so that a bad one keeps its place.
    fn take_answers(&mut self, text: &[u8], first_line: u64, mut offset: u64) {
        for (line, bytes) in (first_line..).zip(lines(text)) {
            offset += bytes.len() as u64;
            self.start_record(bytes);
            let are_several_boards = || {
                let all = classify(&Value::text(bytes), self.notation());
                all.len() > 1 && !all.iter().any(Found::is_among_words)
            };
            if offset <= self.plan.lines.comments {
                self.entries.skipped_lines += 1;
            } else if self.is_plain(bytes.trim_ascii_end()) {
                self.push_plain(None, line, bytes.trim_ascii_end());
            } else if bytes.len() > 2 * self.habits().size().pow(2) && are_several_boards() {
                self.push_flaw(None, line, Flaw::Several);
            } else {
                self.push_reply(None, line, bytes);
            }
        }
    }
}
