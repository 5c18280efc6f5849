//! Which fields of a file hold its puzzles and its solutions, as their boards show it.

use std::cmp::Ordering;

use anyhow::{anyhow, bail};
use gridlint_read::Origin;

/// So many full boards, with nearly as many puzzles, are taken to be their solutions.
const PAST_CHANCE: u64 = 5;

/// What is to be taken from some inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Both,
    /// Their solutions are in another file.
    Puzzles,
    /// This is that file.
    Solutions,
    /// The puzzles of the other set.
    Against,
}

impl Purpose {
    pub fn is_audited(self) -> bool {
        matches!(self, Self::Both | Self::Puzzles)
    }
}

/// With the fields that the user names.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub purpose: Purpose,
    pub puzzles: Option<&'a str>,
    pub solutions: Option<&'a str>,
    pub against: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Solution,
    Other,
}

/// The boards that go by one name. It is empty for those in no field.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// How many of that name come before each in its record.
    pub turn: usize,
    pub complete: u64,
    pub incomplete: u64,
    pub malformed: u64,
}

impl Field {
    pub fn new(name: &str, turn: usize) -> Self {
        Self {
            name: name.to_owned(),
            turn,
            complete: 0,
            incomplete: 0,
            malformed: 0,
        }
    }

    pub fn count(&self) -> u64 {
        self.complete + self.incomplete + self.malformed
    }

    /// Whether it has about as many full boards as puzzles, in turns or in two blocks.
    pub fn has_both(&self) -> bool {
        let fewer = self.complete.min(self.incomplete);
        (fewer > 0 && self.complete == self.incomplete)
            || (fewer >= PAST_CHANCE && fewer * 5 >= self.count() * 2)
    }

    /// Less for puzzles, and greater for solutions. A field that cannot be read could be either.
    fn fullness(&self) -> Ordering {
        self.complete.cmp(&self.incomplete)
    }
}

/// A role for each of the `fields`, or why that is not clear.
pub fn assign(fields: &[Field], origin: &Origin, wanted: Wanted<'_>) -> anyhow::Result<Vec<Role>> {
    let has_names = fields.iter().any(|field| !field.name.is_empty());
    // Beside named fields, a nameless entry is a broken record or a stray board. It must not go unseen.
    let stray = match wanted.purpose {
        Purpose::Solutions => Role::Solution,
        _ => Role::Puzzle,
    };
    let is_stray = |field: &Field| has_names && field.name.is_empty();
    let roles = fields.iter().map(|field| is_stray(field).then_some(stray));
    let mut choice = Choice {
        fields,
        origin,
        purpose: wanted.purpose,
        roles: roles.collect(),
    };
    let (puzzles, solutions) = match wanted.purpose {
        Purpose::Both => (wanted.puzzles, wanted.solutions),
        Purpose::Puzzles => (wanted.puzzles, None),
        Purpose::Solutions => (None, wanted.solutions),
        // The other set may have other names.
        Purpose::Against => {
            let shared = wanted.puzzles.filter(|name| !choice.named(name).is_empty());
            (wanted.against.or(shared), None)
        }
    };
    for (name, role) in [(puzzles, Role::Puzzle), (solutions, Role::Solution)] {
        name.map(|name| choice.give_named(name, role)).transpose()?;
    }
    if puzzles.is_none() && wanted.purpose != Purpose::Solutions {
        let least = choice.free().map(|at| fields[at].fullness()).min();
        let least =
            least.ok_or_else(|| anyhow!("its only boards are those of --solution-field"))?;
        choice.give_only(Role::Puzzle, |field| field.fullness() == least)?;
    }
    match wanted.purpose {
        _ if solutions.is_some() => {}
        Purpose::Both => choice.give_only(Role::Solution, |field| field.fullness().is_ge())?,
        Purpose::Solutions => {
            let most = choice.free().map(|at| fields[at].fullness()).max();
            choice.give_only(Role::Solution, |field| Some(field.fullness()) == most)?;
        }
        Purpose::Puzzles | Purpose::Against => {}
    }
    // To name the puzzles alone is to say that there may be no solutions.
    if wanted.purpose == Purpose::Both
        && puzzles.is_none()
        && !choice.roles.contains(&Some(Role::Solution))
        && let Some(name) = origin
            .empty_fields
            .iter()
            .find(|name| is_named_for_solutions(name))
    {
        bail!(
            "its field {name:?} has no solutions to check; name the puzzles with --puzzle-field to audit them alone"
        );
    }
    Ok((choice.roles.into_iter())
        .map(|role| role.unwrap_or(Role::Other))
        .collect())
}

fn is_named_for_solutions(name: &str) -> bool {
    let name = name
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let mut words = name
        .split(['_', ' '])
        .filter(|word| !["board", "grid", "ground", "sudoku", "string", "str"].contains(word));
    let word = words.next().filter(|_| words.next().is_none());
    matches!(
        word.map(|word| word.trim_end_matches('s')),
        Some("solution" | "solved" | "answer" | "target" | "truth" | "completion" | "output")
    )
}

struct Choice<'a> {
    fields: &'a [Field],
    origin: &'a Origin,
    purpose: Purpose,
    roles: Vec<Option<Role>>,
}

impl Choice<'_> {
    /// The fields that have no role yet.
    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&at| self.roles[at].is_none())
    }

    fn names(&self, places: impl IntoIterator<Item = usize>) -> Vec<&str> {
        let names = places.into_iter().map(|at| &*self.fields[at].name);
        names.filter(|name| !name.is_empty()).collect()
    }

    fn named(&self, wanted: &str) -> Vec<usize> {
        let names = self.origin.select(wanted, &self.names(self.free()));
        (self
            .free()
            .filter(|&at| names.contains(&&*self.fields[at].name)))
        .collect()
    }

    fn give_named(&mut self, wanted: &str, role: Role) -> anyhow::Result<()> {
        let places = self.named(wanted);
        match &self.names(self.free())[..] {
            _ if !places.is_empty() => {}
            [] => bail!("no field {wanted:?} holds boards"),
            names => bail!(
                "no field {wanted:?} holds boards; those that do are {}",
                names.join(", ")
            ),
        }
        places
            .into_iter()
            .for_each(|at| self.roles[at] = Some(role));
        Ok(())
    }

    /// Fails if the role `suits` more than one free field, unless no board of them can be read.
    fn give_only(&mut self, role: Role, suits: impl Fn(&Field) -> bool) -> anyhow::Result<()> {
        let places = Vec::from_iter(self.free().filter(|&at| suits(&self.fields[at])));
        let is_readable = |&at: &usize| self.fields[at].malformed < self.fields[at].count();
        if places.len() > 1 && places.iter().any(is_readable) {
            let (what, flag) = match (role, self.purpose) {
                (Role::Puzzle, Purpose::Against) => ("puzzles", "against"),
                (Role::Puzzle, _) => ("puzzles", "puzzle"),
                _ => ("solutions", "solution"),
            };
            let names = self.names(places).join(", ");
            bail!(
                "it is not clear which field has the {what} ({names}); name it with --{flag}-field"
            );
        }
        if let Some(&at) = places.first() {
            self.roles[at] = Some(role);
        }
        Ok(())
    }
}
