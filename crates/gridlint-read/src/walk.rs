//! Visiting the values of a record, each with the path that the schema knows it by.

use gridlint_text::{
    Field, LONGEST_ID, Puzzle, Rulebook, SPEAKER_KEYS, Speaker, Stated, Topic, Value,
};

use crate::record::{Body, Record, Step};

/// Parts the levels of a key. It is in no name that matters.
const LEVEL: char = '\u{1F}';
/// The places of a short list within a list may each have a role, as the columns of a table do.
pub(crate) const MOST_PLACES: usize = 16;
const FEWEST_ROWS: usize = 4;
/// A path is only a name. Cutting its parts keeps deep, long keys from multiplying.
const LONGEST_NAME: usize = 200;

/// Where a value lies in a record.
#[derive(Default)]
pub(crate) struct Path {
    /// The keys that lead here, joined by dots. It is what users see, and give to `--field`.
    name: String,
    /// The name, with the lists on the way and the speakers of a chat.
    key: String,
    pub level: Level,
    is_flat: bool,
}

/// What is forgotten when a value is left.
#[derive(Clone, Copy, Default)]
pub(crate) struct Level {
    name_start: usize,
    name_end: usize,
    key_start: usize,
    key_end: usize,
    parent_end: usize,
    pub is_item: bool,
    /// The place of an item in a list that is itself an item.
    pub place: Option<usize>,
    pub is_in_chat: bool,
    pub is_system_message: bool,
    /// That of the value's name, or else of what holds it.
    pub topic: Topic,
    /// Whether whatever it states has been noted, with what holds it.
    pub is_noted: bool,
}

impl Path {
    /// Where names are flat, a value goes by its own alone.
    pub fn new(is_flat: bool) -> Self {
        Self {
            is_flat,
            ..Self::default()
        }
    }

    pub fn name(&self) -> &str {
        &self.name[self.level.name_start..]
    }

    pub fn key(&self) -> &str {
        &self.key[self.level.key_start..]
    }

    /// The key of the list or object that holds the value.
    pub fn parent(&self) -> &str {
        &self.key[self.level.key_start..self.level.parent_end.max(self.level.key_start)]
    }

    /// The value's own name. An item has none.
    pub fn last(&self) -> &str {
        self.key[self.level.parent_end..].trim_start_matches(LEVEL)
    }

    /// The last key that leads here.
    pub fn last_key(&self) -> &str {
        self.name().rsplit('.').next().unwrap_or_default()
    }

    /// Goes to a column of a table's row.
    pub fn enter_column(&mut self, name: &str) {
        self.restore(Level::default());
        self.enter("", 0, true);
        self.enter(name, 0, false);
    }

    /// Goes to a member with this name, or else to an item.
    fn enter(&mut self, name: &str, index: usize, is_in_list: bool) {
        let level = &mut self.level;
        level.parent_end = self.key.len();
        level.place = (name.is_empty() && level.is_item).then_some(index.min(MOST_PLACES));
        level.is_item = name.is_empty();
        match Topic::of(name) {
            Topic::Other => {}
            _ if level.topic.is_rule() => {}
            own => level.topic = own,
        }
        if self.is_flat && !name.is_empty() {
            level.name_start = self.name.len();
            // An element is the same field whether or not it was sent with its like.
            level.key_start = if is_in_list {
                self.key.len()
            } else {
                level.key_start
            };
        } else if !self.name.is_empty() && !name.is_empty() {
            self.name.push('.');
        }
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        self.name.push_str(name);
        self.key.push(LEVEL);
        self.key.push_str(name);
        (level.name_end, level.key_end) = (self.name.len(), self.key.len());
    }

    fn restore(&mut self, level: Level) {
        self.name.truncate(level.name_end);
        self.key.truncate(level.key_end);
        self.level = level;
    }

    /// In a chat, what each speaker says is a field of its own, and so is each type of content.
    fn enter_message(&mut self, members: &[Field<'_>]) {
        let tag = members
            .iter()
            .find(|member| is_tag(&member.name, self.level.is_in_chat));
        let Some(Value::Text(tag)) = tag.map(|member| &member.value) else {
            return;
        };
        let speaker = Speaker::named(tag);
        if speaker.is_some() || (self.level.is_in_chat && tag.len() < LONGEST_NAME) {
            self.key.push_str(&String::from_utf8_lossy(tag));
            self.level.key_end = self.key.len();
            self.level.is_in_chat = true;
            self.level.is_system_message |= speaker == Some(Speaker::System);
        }
    }
}

/// Whether the value with this [key](Path::key) is the `outer` one, or lies in it.
pub(crate) fn is_within(key: &str, outer: &str) -> bool {
    (key.strip_prefix(outer)).is_some_and(|rest| rest.is_empty() || rest.starts_with(LEVEL))
}

/// Whether a member with this name says who speaks, or how.
fn is_tag(name: &str, is_in_chat: bool) -> bool {
    SPEAKER_KEYS.contains(&name) || (is_in_chat && name == "type")
}

/// Whether the value of a member with this name can change how the others are read.
pub(crate) fn shapes_its_record(name: &str) -> bool {
    is_tag(name, true) || (are_numbered_alike(name, name) && name.parse::<u64>().is_err())
}

pub(crate) trait Visitor {
    /// Looks at a value as a whole, and says whether that settles it. If the value is only a
    /// `guess` at members that belong together, it is settled only by a board or a near miss.
    fn value(&mut self, path: &Path, field: &Field<'_>, guess: bool) -> bool;

    /// How many boards it has found. That is handed back as the mark of where a value started.
    fn mark(&self) -> usize;

    /// Comes after the members of a list or an object.
    fn close(&mut self, path: &Path, field: &Field<'_>, mark: usize);

    fn rulebook(&self) -> &Rulebook;

    /// Whether the value that it has just looked at poses a puzzle among words, whatever it is called.
    fn has_seen_prompt(&mut self) -> bool {
        false
    }

    /// Takes what a record states for the boards in it.
    fn state(&mut self, _: Stated, _mark: usize) {}
}

/// Visits the values of a record that has any. Hands them back, with what they state for no board of theirs.
pub(crate) fn walk<'a>(
    record: Record<'a>,
    path: &mut Path,
    visitor: &mut impl Visitor,
) -> Option<(Field<'a>, Stated)> {
    path.restore(Level::default());
    let (mut stated, mark) = (Stated::default(), visitor.mark());
    let field = match record.body {
        Body::Row(value) => {
            path.enter("", 0, true);
            value.named("", record.line)
        }
        Body::Part(steps, field) => {
            for (step, depth) in steps.iter().zip(1..) {
                match step {
                    Step::Key(name) => {
                        if depth == steps.len() {
                            visit_key(name, field.line, path, visitor);
                        }
                        path.enter(name, 0, false);
                        if path.level.topic.is_rule() {
                            note(&field.value, path, visitor, &mut stated);
                        }
                    }
                    Step::Item(index) | Step::Numbered(index) => path.enter("", *index, true),
                }
            }
            if !field.name.is_empty() {
                path.enter(&field.name, 0, false);
            }
            field
        }
        Body::Passage | Body::Heading | Body::Broken(_) => return None,
    };
    visit(&field, path, visitor, &mut stated);
    Some((field, offer(stated, visitor, mark)))
}

/// Gives what is `stated` to the boards from `mark` on, or else hands it back.
fn offer(stated: Stated, visitor: &mut impl Visitor, mark: usize) -> Stated {
    if stated.is_empty() || visitor.mark() == mark {
        return stated;
    }
    visitor.state(stated, mark);
    Stated::default()
}

fn note(value: &Value<'_>, path: &mut Path, visitor: &impl Visitor, stated: &mut Stated) {
    path.level.is_noted = path.level.is_noted
        || stated.note_field(path.last_key(), path.level.topic, value, visitor.rulebook());
}

/// An object in a list is a record, and keeps what it states to its own boards.
fn visit(field: &Field<'_>, path: &mut Path, visitor: &mut impl Visitor, stated: &mut Stated) {
    if path.level.is_item && matches!(field.value, Value::Object(_)) {
        let (mut own, mark) = (Stated::default(), visitor.mark());
        visit_value(field, path, visitor, &mut own);
        stated.append(offer(own, visitor, mark));
    } else {
        visit_value(field, path, visitor, stated);
    }
}

fn visit_value(
    field: &Field<'_>,
    path: &mut Path,
    visitor: &mut impl Visitor,
    stated: &mut Stated,
) {
    note(&field.value, path, visitor, stated);
    if let Value::Object(members) = &field.value {
        path.enter_message(members);
    }
    let is_settled = visitor.value(path, field, false);
    if let Some(text) = field
        .value
        .bytes()
        .filter(|_| visitor.has_seen_prompt() && !path.level.is_noted)
    {
        stated.note_prompt(path.last_key(), text, visitor.rulebook());
    }
    let Some(members) = field.value.members().filter(|_| !is_settled) else {
        return;
    };
    // The keys of a puzzle are named for rules, but those are checked wherever it is used.
    path.level.is_noted |= matches!(Puzzle::of(&field.value, visitor.rulebook()), Some(Ok(_)));
    let is_list = matches!(field.value, Value::List(_));
    let (level, mark, mut index) = (path.level, visitor.mark(), 0);
    let belong_together = |a: &Field<'_>, b: &Field<'_>| {
        are_numbered_alike(&a.name, &b.name) || (is_loose_cell(a) && is_loose_cell(b))
    };
    for run in members.chunk_by(belong_together) {
        let is_new = run.len() < members.len() || !run[0].name.is_empty();
        if let Some(whole) = is_new.then(|| as_one_list(run)).flatten() {
            path.enter(&whole.name, index, is_list);
            let is_settled = visitor.value(path, &whole, true);
            path.restore(level);
            if is_settled {
                continue;
            }
        }
        for member in run {
            visit_key(&member.name, member.line, path, visitor);
            path.enter(&member.name, index, is_list);
            visit(member, path, visitor, stated);
            path.restore(level);
            index += 1;
        }
    }
    visitor.close(path, field, mark);
}

/// A key may be a board too, as where puzzles lead to their solutions.
fn visit_key(name: &str, line: u64, path: &mut Path, visitor: &mut impl Visitor) {
    if name.len() > LONGEST_ID {
        let level = path.level;
        path.enter("(key)", 0, false);
        visitor.value(path, &Value::text(name.as_bytes()).named("", line), true);
        path.restore(level);
    }
}

/// Whether two names have numbers, and differ in nothing else.
pub(crate) fn are_numbered_alike(a: &str, b: &str) -> bool {
    let is_numbered = |name: &str| name.bytes().any(|byte| byte.is_ascii_digit());
    let is_stem = |byte: &u8| !byte.is_ascii_digit();
    is_numbered(a) && is_numbered(b) && a.bytes().filter(is_stem).eq(b.bytes().filter(is_stem))
}

/// Whether it is an item that could be a cell. A run of them may be a board that lost its brackets.
fn is_loose_cell(member: &Field<'_>) -> bool {
    member.name.is_empty() && member.value.bytes().is_some_and(|text| text.len() <= 2)
}

/// Members such as `r1c1` or `row1` may be the cells or rows of a board, in the order of their numbers.
fn as_one_list<'a>(run: &[Field<'a>]) -> Option<Field<'a>> {
    // The columns of a table with no header are numbered too.
    let is_column = || run[0].name.bytes().all(|byte| byte.is_ascii_digit());
    if run.len() < FEWEST_ROWS
        || (run.len() < FEWEST_ROWS * FEWEST_ROWS && is_column())
        || run.iter().any(|member| member.value.members().is_some())
    {
        return None;
    }
    let mut items = run.to_vec();
    items.sort_by_cached_key(|item| {
        let numbers = item.name.split(|c: char| !c.is_ascii_digit());
        numbers
            .filter_map(|number| number.parse().ok())
            .collect::<Vec<u64>>()
    });
    let name = items[0].name.clone();
    Some(Value::List(items).named(name, run[0].line))
}
