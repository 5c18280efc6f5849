//! Visiting the values of a record, each with the path that the plan knows it by.

use gridlint_text::thresholds::{BOARD_OR_ROW, LONGEST_ID, LONGEST_NUMERAL, SMALLEST};
use gridlint_text::{Field, Puzzle, Rulebook, SPEAKER_KEYS, Speaker, Stated, Value};

use crate::path::{LONGEST_NAME, Path, Paths, Turn};
use crate::record::Step;

pub(crate) trait Visitor {
    /// What it works out once for each path.
    type Facts;

    fn learn(&self, path: &Path) -> Self::Facts;

    /// Looks at a value as a whole. If the value is only a `guess` at members that belong together, it is
    /// settled only by a board or a near miss.
    fn look(
        &mut self,
        path: &Path,
        facts: &Self::Facts,
        value: &Value<'_>,
        line: u64,
        guess: bool,
    ) -> Seen;

    /// Comes after the members of a list or an object.
    fn close(&mut self, _: &Path, _: &Self::Facts, _: &Value<'_>, _line: u64, _mark: usize) {}

    /// How many boards it has found. That is handed back as the mark of where a value started.
    fn mark(&self) -> usize;

    fn rulebook(&self) -> &Rulebook;

    /// Takes what a record states for the boards in it.
    fn state(&mut self, _: Stated, _mark: usize) {}
}

/// What came of a look at a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seen {
    /// Any members that it has are to be looked at.
    Open,
    Settled,
    /// It is settled, and poses a puzzle among words, whatever it is called.
    Prompt,
}

/// Visits a value with this `name` at the end of some `steps`. Returns what it states for no board of its own.
pub(crate) fn walk<V: Visitor>(
    steps: &[Step],
    name: &str,
    value: &Value<'_>,
    line: u64,
    paths: &mut Paths<V::Facts>,
    visitor: &mut V,
) -> Stated {
    let mut walk = Walk {
        paths,
        visitor,
        stated: Stated::default(),
    };
    let mark = walk.visitor.mark();
    let mut at = walk.paths.follow(steps, &|path| walk.visitor.learn(path));
    if let [outer @ .., Step::Key(key)] = steps {
        let holder = walk.paths.follow(outer, &|path| walk.visitor.learn(path));
        walk.visit_key(holder, key, line);
        at = walk.member(holder, key, 0);
    }
    at = if name.is_empty() {
        at
    } else {
        walk.member(at, name, 0)
    };
    walk.visit(at, value, line, false);
    walk.offer(mark);
    walk.stated
}

struct Walk<'w, V: Visitor> {
    paths: &'w mut Paths<V::Facts>,
    visitor: &'w mut V,
    stated: Stated,
}

impl<V: Visitor> Walk<'_, V> {
    fn member(&mut self, at: usize, name: &str, index: usize) -> usize {
        self.paths
            .member(at, name.as_bytes(), index, &|path| self.visitor.learn(path))
    }

    fn look(&mut self, at: usize, value: &Value<'_>, line: u64, guess: bool) -> Seen {
        self.visitor
            .look(&self.paths[at], self.paths.facts(at), value, line, guess)
    }

    /// Gives what is stated to the boards from `mark` on, if there are any.
    fn offer(&mut self, mark: usize) {
        if !self.stated.is_empty() && self.visitor.mark() > mark {
            self.visitor.state(std::mem::take(&mut self.stated), mark);
        }
    }

    /// What the value states `is_noted` already, if that covers what holds it. An object in a list is a
    /// record, and keeps what it states to its own boards.
    fn visit(&mut self, at: usize, value: &Value<'_>, line: u64, is_noted: bool) {
        if self.paths[at].is_item() && matches!(value, Value::Object(_)) {
            let (outer, mark) = (std::mem::take(&mut self.stated), self.visitor.mark());
            self.visit_value(at, value, line, is_noted);
            self.offer(mark);
            self.stated.append(outer);
        } else {
            self.visit_value(at, value, line, is_noted);
        }
    }

    fn visit_value(&mut self, mut at: usize, value: &Value<'_>, line: u64, mut is_noted: bool) {
        let path = &self.paths[at];
        is_noted = is_noted
            || self.stated.note_field(
                || path.last_key(),
                path.topic,
                value,
                self.visitor.rulebook(),
            );
        if let Some(tag) = message_tag(value, path.speaker.is_some()) {
            at = self
                .paths
                .turn(at, Turn::Message(tag), &|path| self.visitor.learn(path));
        }
        let members = match (
            self.look(at, value, line, false),
            value.members(),
            value.bytes(),
        ) {
            (Seen::Prompt, _, Some(text)) if !is_noted => {
                return self.stated.note_prompt(
                    self.paths[at].last_key(),
                    text,
                    self.visitor.rulebook(),
                );
            }
            (Seen::Open, Some(members), _) => members,
            _ => return,
        };
        // The keys of a puzzle are named for rules, but those are checked wherever it is used.
        is_noted |= matches!(Puzzle::of(value, self.visitor.rulebook()), Some(Ok(_)));
        let (mark, mut index) = (self.visitor.mark(), 0);
        for run in members.chunk_by(|a, b| {
            are_numbered_alike(&a.name, &b.name) || (is_loose_cell(a) && is_loose_cell(b))
        }) {
            let is_new = run.len() < members.len() || !run[0].name.is_empty();
            if let Some(whole) = is_new.then(|| as_one_list(run)).flatten() {
                let inner = self.member(at, &whole.name, index);
                if self.look(inner, &whole.value, whole.line, true) != Seen::Open {
                    continue;
                }
            }
            for member in run {
                self.visit_key(at, &member.name, member.line);
                let inner = self.member(at, &member.name, index);
                self.visit(inner, &member.value, member.line, is_noted);
                index += 1;
            }
        }
        self.visitor
            .close(&self.paths[at], self.paths.facts(at), value, line, mark);
    }

    /// A key may be a board too, as where puzzles lead to their solutions.
    fn visit_key(&mut self, at: usize, name: &str, line: u64) {
        if name.len() > LONGEST_ID {
            let inner = self.member(at, "(key)", 0);
            self.look(inner, &Value::text(name.as_bytes()), line, true);
        }
    }
}

/// Who speaks in a value that is a message, or the type of one that is a part of a message.
fn message_tag<'v>(value: &'v Value<'_>, is_in_chat: bool) -> Option<&'v str> {
    let Value::Object(members) = value else {
        return None;
    };
    let member = members.iter().find(|member| {
        SPEAKER_KEYS.contains(&&*member.name) || (is_in_chat && member.name == "type")
    })?;
    let tag = member
        .value
        .bytes()
        .filter(|tag| tag.len() < LONGEST_NAME && (is_in_chat || Speaker::named(tag).is_some()))?;
    str::from_utf8(tag).ok()
}

/// Whether two names have numbers, and differ in nothing else.
pub(crate) fn are_numbered_alike(a: &str, b: &str) -> bool {
    let is_numbered = |name: &str| name.bytes().any(|byte| byte.is_ascii_digit());
    let is_stem = |byte: &u8| !byte.is_ascii_digit();
    is_numbered(a) && is_numbered(b) && a.bytes().filter(is_stem).eq(b.bytes().filter(is_stem))
}

/// Whether it is an item that could be a cell. A run of them may be a board that lost its brackets.
fn is_loose_cell(member: &Field<'_>) -> bool {
    member.name.is_empty()
        && member
            .value
            .bytes()
            .is_some_and(|text| text.len() <= LONGEST_NUMERAL)
}

/// Members such as `r1c1` or `row1` may be the cells or rows of a board, in the order of their numbers.
fn as_one_list<'a>(run: &[Field<'a>]) -> Option<Field<'a>> {
    // The columns of a table with no header are numbered too.
    let is_column = || run[0].name.bytes().all(|byte| byte.is_ascii_digit());
    if run.len() < SMALLEST
        || (run.len() < BOARD_OR_ROW && is_column())
        || run.iter().any(|member| member.value.members().is_some())
    {
        return None;
    }
    let mut items = run.to_vec();
    items.sort_by_cached_key(|item| {
        Vec::from_iter(
            item.name
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|number| number.parse::<u64>().ok()),
        )
    });
    let name = items[0].name.clone();
    Some(Value::List(items).named(name, run[0].line))
}
