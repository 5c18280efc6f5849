//! Visiting the values of a record, each with the path that the plan knows it by.

use std::sync::Arc;

use foldhash::HashMap;
use gridlint_text::thresholds::{BOARD_OR_ROW, LONGEST_ID, LONGEST_NUMERAL, SMALLEST};
use gridlint_text::{Field, Puzzle, Rulebook, SPEAKER_KEYS, Speaker, Stated, Topic, Value};

use crate::record::Step;

/// Parts the levels of a key. It is in no name that matters.
const LEVEL: char = '\u{1F}';
/// The first places of a list within a list are each a field, as the columns of a table are.
const MOST_PLACES: usize = 16;
/// A path is only a name. Cutting its parts keeps deep, long keys from multiplying.
const LONGEST_NAME: usize = 200;
/// Where each record has keys of its own, paths are forgotten once there are so many.
const MOST_PATHS: usize = 4096;

/// Where a value lies in a record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// The keys that lead here, joined by dots. It is what users see, and give to `--field`.
    pub name: Arc<str>,
    /// The name, with the lists on the way and the speakers of a chat.
    pub key: String,
    /// The key of the list or object that holds the value.
    pub parent: String,
    /// The value's own name. An item has none.
    pub own: String,
    /// Who says it, if it is in a chat.
    pub speaker: Option<Speaker>,
    /// That of the value's name, or else of what holds it.
    pub topic: Topic,
}

impl Path {
    pub fn is_item(&self) -> bool {
        self.own.is_empty() && !self.key.is_empty()
    }

    /// The last key that leads here.
    pub fn last_key(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether what holds the value is the value with this key, or lies in it.
    pub fn is_within(parent: &str, outer: &str) -> bool {
        parent
            .strip_prefix(outer)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(LEVEL))
    }

    fn then(&self, turn: Turn<'_>, has_flat_names: bool) -> Self {
        let (own, place) = match turn {
            Turn::Member(name) => (
                &name[..name.floor_char_boundary(LONGEST_NAME)],
                String::new(),
            ),
            Turn::Item => ("", String::new()),
            Turn::Place(place) => ("", format!("[{place}]")),
            Turn::Message(tag) => {
                let speaker = self.speaker.or(Speaker::named(tag.as_bytes()));
                return Self {
                    key: format!("{} {tag}", self.key),
                    speaker,
                    ..self.clone()
                };
            }
        };
        let name = match (&*self.name, own) {
            (_, "") => Arc::clone(&self.name),
            (outer, own) if has_flat_names || outer.is_empty() => own.into(),
            (outer, own) => format!("{outer}.{own}").into(),
        };
        // An element is the same field whether or not it was sent with its like.
        let parent = if has_flat_names && !own.is_empty() && !self.own.starts_with('<') {
            ""
        } else {
            &self.key
        };
        let topic = Some(Topic::of(own))
            .filter(|&own| own != Topic::Other && !self.topic.is_rule())
            .unwrap_or(self.topic);
        Self {
            name,
            key: format!("{parent}{LEVEL}{own}{place}"),
            parent: parent.into(),
            own: own.into(),
            speaker: self.speaker,
            topic,
        }
    }
}

/// One way on from a path.
#[derive(Clone, Copy)]
pub(crate) enum Turn<'a> {
    Member(&'a str),
    Item,
    Place(usize),
    /// In a chat, what each speaker says is a field of its own, and so is each type of content.
    Message(&'a str),
}

/// The paths that a thread has met, by number, each with what was worked out for it then.
pub(crate) struct Paths<T> {
    known: Vec<Known<T>>,
    has_flat_names: bool,
}

struct Known<T> {
    path: Path,
    facts: T,
    /// The members of the last object here, in their order, which the next nearly always has too.
    in_order: Vec<usize>,
    members: HashMap<Box<[u8]>, usize>,
}

impl<T> std::ops::Index<usize> for Paths<T> {
    type Output = Path;

    #[inline]
    fn index(&self, at: usize) -> &Path {
        &self.known[at].path
    }
}

impl<T> Paths<T> {
    /// Where names are flat, a value goes by its own alone.
    pub fn new(has_flat_names: bool) -> Self {
        Self {
            known: Vec::new(),
            has_flat_names,
        }
    }

    #[inline]
    pub fn facts(&self, at: usize) -> &T {
        &self.known[at].facts
    }

    /// The path at the end of these steps from the top.
    #[inline]
    pub fn follow(&mut self, steps: &[Step], learn: &impl Fn(&Path) -> T) -> usize {
        if self.known.is_empty() || self.known.len() > MOST_PATHS {
            self.known.clear();
            self.add(Path::default(), learn);
        }
        steps.iter().fold(0, |at, step| match step {
            Step::Key(name) => self.member(at, name.as_bytes(), 0, learn),
            Step::Item(index) => self.member(at, &[], *index, learn),
        })
    }

    /// The path of a member with this name, or of an item, which is at this `index` among the others.
    #[inline(always)]
    pub fn member(
        &mut self,
        at: usize,
        name: &[u8],
        index: usize,
        learn: &impl Fn(&Path) -> T,
    ) -> usize {
        let index = match name {
            [] if self[at].is_item() => index.min(MOST_PLACES),
            [] => 0,
            _ => index,
        };
        // Names are short, and a call to compare them takes longer than the comparing.
        let is_same =
            |own: &str| own.len() == name.len() && own.bytes().zip(name).all(|(a, b)| a == *b);
        match self.known[at].in_order.get(index) {
            Some(&next) if next != 0 && is_same(&self[next].own) => next,
            _ => self.other_member(at, name, index, learn),
        }
    }

    #[inline(never)]
    fn other_member(
        &mut self,
        at: usize,
        name: &[u8],
        index: usize,
        learn: &impl Fn(&Path) -> T,
    ) -> usize {
        let next = match (name, self.known[at].members.get(name)) {
            ([], _) if self[at].is_item() => self.turn(at, Turn::Place(index), learn),
            ([], _) => self.turn(at, Turn::Item, learn),
            (_, Some(&known)) => known,
            (_, None) => self.turn(at, Turn::Member(&String::from_utf8_lossy(name)), learn),
        };
        let in_order = &mut self.known[at].in_order;
        in_order.resize(in_order.len().max(index + 1), 0);
        in_order[index] = next;
        next
    }

    fn turn(&mut self, at: usize, turn: Turn<'_>, learn: &impl Fn(&Path) -> T) -> usize {
        let label = match turn {
            Turn::Member(name) => name.into(),
            Turn::Item => format!("{LEVEL}").into(),
            Turn::Place(place) => std::borrow::Cow::Owned(format!("{LEVEL}{place}")),
            Turn::Message(tag) => format!("{LEVEL} {tag}").into(),
        };
        self.known[at]
            .members
            .get(label.as_bytes())
            .copied()
            .unwrap_or_else(|| {
                let next = self.add(self[at].then(turn, self.has_flat_names), learn);
                self.known[at].members.insert(label.as_bytes().into(), next);
                next
            })
    }

    fn add(&mut self, path: Path, learn: &impl Fn(&Path) -> T) -> usize {
        let (facts, in_order, members) = (learn(&path), Vec::new(), HashMap::default());
        self.known.push(Known {
            path,
            facts,
            in_order,
            members,
        });
        self.known.len() - 1
    }
}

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
    let (mark, mut at) = (
        walk.visitor.mark(),
        walk.paths.follow(steps, &|path| walk.visitor.learn(path)),
    );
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
