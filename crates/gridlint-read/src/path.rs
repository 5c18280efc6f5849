//! The paths that the plan knows the values of a record by.

use std::sync::Arc;

use foldhash::HashMap;
use gridlint_text::{Speaker, Topic};

use crate::record::Step;

/// Parts the levels of a key. It is in no name that matters.
const LEVEL: char = '\u{1F}';
/// The first places of a list within a list are each a field, as the columns of a table are.
const MOST_PLACES: usize = 16;
/// A path is only a name. Cutting its parts keeps deep, long keys from multiplying.
pub(crate) const LONGEST_NAME: usize = 200;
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

    pub fn turn(&mut self, at: usize, turn: Turn<'_>, learn: &impl Fn(&Path) -> T) -> usize {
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
