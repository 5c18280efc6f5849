//! The entries of lines that are in no field.

use gridlint_text::{
    FEWEST_CELLS, Flaw, Found, Kind, Pick, Value, classify, find_first_in_passage, has_address,
    is_stray_link, wording,
};

use super::entries::Entries;
use crate::record::lines;
use crate::skeleton::{Syntax, Unread};

/// Adds the entries of a passage up to the end of its first board, and says how many bytes that is.
/// It starts on this line, and at this offset in its file. It may be what is left of a whole one.
pub(super) fn read_first(
    entries: &mut Entries<'_>,
    text: &[u8],
    is_whole: bool,
    line: u64,
    offset: u64,
) -> usize {
    let schema = entries.schema;
    if is_whole && schema.field().is_none() && read_plain(entries, text, line) {
        entries.lesson.take_if(|_| !text.ends_with(b"\n"));
        return text.len();
    }
    let is_answers = schema.pick == Some(Pick::Answer) && schema.lines.grid_cells == 0;
    if is_answers && schema.traits.has_bare_lines && offset >= schema.lines.heading_end {
        read_answers(entries, text, line, offset);
        return text.len();
    }
    // A line may have several things on it.
    let (mut last_line, mut mark) = (None, 0);
    let end = find_first_in_passage(text, entries.notation(), &mut |found| {
        let (line, bytes) = (line + found.line, &text[found.bytes.clone()]);
        let is_first = last_line.replace(line) != Some(line);
        if is_first {
            entries.lend_rules("", true, mark);
            if found.is_puzzle() || has_address(bytes) {
                entries.refuse_link_if_late(line);
            }
            mark = entries.len();
        }
        if let Kind::Puzzle(puzzle) = &found.kind {
            entries.add_lender(puzzle, "");
        }
        if is_entry(entries, &found, bytes, offset + found.bytes.start as u64) {
            entries.start_record(bytes);
            match schema.field() {
                Some(field) => entries.push_flaw(field, line, Flaw::Missing),
                None => entries.push_found("", line, &found, bytes),
            }
            entries.note_place(!found.is_grid);
            entries.note_found(&Value::text(bytes), &found);
            return entries.allow_only_one("", line, mark);
        }
        // What a number is depends on where it stands, and a board in a comment is pointed out.
        entries
            .lesson
            .take_if(|_| !matches!(found.kind, Kind::Rule | Kind::Prose | Kind::Comment(false)));
        entries.refuse_words_if_late(bytes, line);
        let findings = &mut entries.findings;
        let is_frame = matches!(found.kind, Kind::Rule) && schema.lines.grid_cells > 0;
        findings.skipped_lines += u64::from(is_first && !is_frame) * lines(bytes).count() as u64;
        if let Kind::Comment(true) = found.kind {
            findings.commented_line.get_or_insert(line);
        }
    });
    entries.lend_rules("", true, mark);
    entries
        .lesson
        .take_if(|_| end.is_none_or(|end| !text[..end].ends_with(b"\n")));
    end.unwrap_or(text.len())
}

fn is_entry(entries: &Entries<'_>, found: &Found, text: &[u8], offset: u64) -> bool {
    let (schema, lines) = (entries.schema, &entries.schema.lines);
    let is_worded_alike = || {
        let own = (!lines.wordings.is_empty()).then(|| wording(text, entries.notation()));
        own.flatten()
            .is_some_and(|own| lines.wordings.contains(&own))
    };
    match found.kind {
        Kind::Comment(_) | Kind::Rule => false,
        _ if schema.habits.is_drawn(text) => false,
        // In a table, it is a row that lacks the field.
        _ if schema.field().is_some() => offset >= lines.heading_end,
        Kind::Prose => is_worded_alike() || (schema.has_puzzles && is_stray_link(text)),
        _ if found.is_among_words && !found.is_grid && schema.habits.is_chance(found) => {
            is_worded_alike()
        }
        Kind::Scrap(_) => !lines.is_figure(text, offset),
        Kind::Board(_) | Kind::Puzzle(_) | Kind::Near(_) => true,
    }
}

/// Adds a line that is plain boards and a few short words, if it is one.
fn read_plain(entries: &mut Entries<'_>, text: &[u8], line: u64) -> bool {
    let (notation, habits) = (entries.notation(), entries.habits());
    let is_one_line = lines(text).nth(1).is_none();
    let Some(words) = is_one_line.then(|| notation.plain_line(text)).flatten() else {
        return false;
    };
    let mut sizes = words.clone().filter_map(|word| notation.plain_size(word));
    let is_several = entries.schema.pick.is_some() && sizes.clone().count() > 1;
    if is_several || !sizes.all(|size| habits.accepts(size)) {
        return false;
    }
    entries.note_plain_line(words.clone());
    let (syntax, is_searched) = (Syntax::Word, true);
    for word in words {
        if !entries.push_plain("", line, word) {
            entries.note_filler(
                word,
                Unread {
                    syntax,
                    is_searched,
                },
            );
        }
    }
    true
}

/// Each line is an answer, so that a bad one keeps its place.
fn read_answers(entries: &mut Entries<'_>, text: &[u8], first_line: u64, mut offset: u64) {
    let notation = entries.notation();
    for (line, bytes) in (first_line..).zip(lines(text)) {
        offset += bytes.len() as u64;
        if offset <= entries.schema.lines.comments {
            entries.findings.skipped_lines += 1;
            continue;
        }
        entries.start_record(bytes);
        let is_word = |text: &[u8]| {
            text.len() > 2 && text.len() < FEWEST_CELLS && text.iter().all(u8::is_ascii_lowercase)
        };
        let is_sentence = bytes
            .split(|&byte| byte == b' ')
            .filter(|text| is_word(text))
            .nth(2)
            .is_some();
        let are_several_boards = || {
            let all = classify(&Value::text(bytes), notation);
            all.len() > 1 && all.iter().all(|found| !found.is_among_words)
        };
        match !is_sentence && are_several_boards() {
            true => entries.push_flaw("", line, Flaw::Several),
            false => entries.push_reply("", line, bytes),
        }
    }
}
