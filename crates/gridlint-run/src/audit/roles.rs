//! Which boards of a file are its puzzles, and which their solutions.
//!
//! The file's plan says so, where each record has both. Elsewhere the solutions may come long after the sample,
//! so its boards are counted, and the full ones are the solutions of the others.

use gridlint_read::{Entry, Plan, Use};
use gridlint_text::{Message, Setting};

use super::field_counts::{Field, FieldCounts};

/// So many full boards, with nearly as many puzzles, are taken to be their solutions.
const PAST_CHANCE: u64 = 5;
/// Nearly as many is two of every five boards.
const LEAST_SHARE: f64 = 0.4;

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
    /// Whether the name for the puzzles must be there.
    pub is_strict: bool,
}

/// What a file's plan and the user say of its fields.
#[derive(Default)]
pub struct Told {
    uses: Vec<(String, Use)>,
    doubt: Option<Message>,
    lacking: Option<String>,
    has_records: bool,
}

impl Told {
    /// Notes the `plan` of some boards of the file, which have the names of this `counts`.
    pub fn add(&mut self, plan: &Plan, counts: &FieldCounts, wanted: Wanted<'_>) {
        let is_clear = plan.doubts.iter().all(|doubt| doubt.about != Use::Puzzle);
        let has_both = plan.has(Use::Puzzle) && (plan.has(Use::Solution) || plan.has(Use::Answer));
        let planned = plan
            .fields
            .iter()
            .filter(|field| field.usage <= Use::Board)
            .map(|field| (&field.name, Some(field.usage)));
        for (name, usage) in planned.chain(counts.0.iter().map(|field| (&field.name, None))) {
            let is_meant =
                |wanted: Option<&str>| wanted.is_some_and(|wanted| plan.means(wanted, name));
            let usage = match usage.filter(|_| has_both && is_clear) {
                _ if self.uses.iter().any(|(known, _)| known == name) => continue,
                _ if is_meant(wanted.puzzles) => Use::Puzzle,
                _ if is_meant(wanted.solutions) => Use::Solution,
                Some(Use::Answer) if !plan.has(Use::Solution) => Use::Solution,
                Some(Use::Answer | Use::Board) => Use::Other,
                Some(usage) => usage,
                None => continue,
            };
            self.uses.push((name.clone(), usage));
        }
        let setting = |about| match (about, wanted.purpose) {
            (Use::Puzzle, Purpose::Solutions) => None,
            (Use::Puzzle, Purpose::Against) => Some(Setting::AgainstField),
            (Use::Puzzle, _) => Some(Setting::PuzzleField),
            (Use::Solution, Purpose::Both | Purpose::Solutions) => Some(Setting::SolutionField),
            _ => None,
        };
        let mut doubts = plan.doubts.iter().filter(|doubt| {
            plan.form.has_records()
                || doubt.fields.iter().all(|name| {
                    counts
                        .0
                        .iter()
                        .any(|field| field.name == *name && field.count() > 1)
                })
        });
        self.doubt = self.doubt.take().or(doubts.find_map(|doubt| {
            Some(Message::new(doubt).advising("name it with ", [setting(doubt.about)?], ""))
        }));
        self.lacking = plan
            .fields
            .iter()
            .find(|field| field.lacks_solutions)
            .map(|field| field.name.clone());
        self.has_records = plan.form.has_records();
    }
}

#[derive(Clone)]
pub struct Roles {
    counts: FieldCounts,
    /// For each field of the counts. Where puzzles and solutions share one, the second is for its full boards.
    uses: Vec<Use>,
    /// Whether they do, so that only their blanks tell them apart.
    pub shares_field: bool,
    /// Whether its solutions go with puzzles by their order, and not by a shared record.
    pub is_in_order: bool,
}

impl Roles {
    pub fn new(told: Told, mut counts: FieldCounts, wanted: Wanted<'_>) -> Result<Self, Message> {
        if counts.0.is_empty() {
            counts.0.extend(told.uses.iter().map(|(name, _)| Field {
                name: name.clone(),
                ..Field::default()
            }));
        }
        let told_use = |field: &Field| {
            told.uses
                .iter()
                .find(|(name, _)| *name == field.name)
                .map(|(_, usage)| *usage)
        };
        let names = Vec::from_iter(
            counts
                .0
                .iter()
                .map(|field| &*field.name)
                .filter(|name| !name.is_empty()),
        );
        let has = |usage| counts.0.iter().any(|field| told_use(field) == Some(usage));
        for (name, usage) in [
            (wanted.puzzles.filter(|_| wanted.is_strict), Use::Puzzle),
            (wanted.solutions, Use::Solution),
        ] {
            let others = if names.is_empty() {
                String::new()
            } else {
                format!("; those that do are {}", names.join(", "))
            };
            if let Some(name) = name.filter(|_| !has(usage)) {
                return Err(format!("no field {name:?} holds boards{others}").into());
            }
        }
        if let Some(doubt) = &told.doubt {
            return Err(doubt.clone());
        }
        // Beside named fields, a nameless entry is a broken record or a stray board. It must not go unseen.
        let is_stray = |field: &Field| !names.is_empty() && field.name.is_empty();
        let is_posed = |field: &Field| field.complete < field.incomplete && !is_stray(field);
        let own = if wanted.purpose == Purpose::Solutions {
            Use::Solution
        } else {
            Use::Puzzle
        };
        let has_puzzles = has(Use::Puzzle)
            || counts
                .0
                .iter()
                .any(|field| told_use(field).is_none() && is_posed(field));
        let is_mixed = has_puzzles
            && counts.0.iter().any(|field| {
                told_use(field) != Some(Use::Puzzle) && !is_posed(field) && !is_stray(field)
            });
        let mut uses = Vec::from_iter(counts.0.iter().map(|field| match told_use(field) {
            Some(usage) => usage,
            None if is_stray(field) => own,
            None if has(if is_posed(field) {
                Use::Puzzle
            } else {
                Use::Solution
            }) && (has_puzzles || !is_posed(field)) =>
            {
                Use::Other
            }
            None if !is_mixed => own,
            None if is_posed(field) => Use::Puzzle,
            None => Use::Solution,
        }));
        let shares_field = matches!(&counts.0[..], [only] if has_both(only));
        if shares_field {
            let complete = std::mem::take(&mut counts.0[0].complete);
            counts.0.push(Field {
                complete,
                ..Field::default()
            });
            uses = vec![Use::Puzzle, Use::Solution];
        }
        for usage in uses
            .iter_mut()
            .filter(|usage| wanted.purpose != Purpose::Both && **usage != own)
        {
            *usage = Use::Other;
        }
        if !uses.contains(&own) {
            return Err(Message::new(
                "its only boards are those that are named as its solutions",
            ));
        }
        let has_solutions = uses.contains(&Use::Solution);
        // To name the puzzles alone is to say that there may be no solutions.
        if let Some(name) = told.lacking.filter(|_| {
            wanted.purpose == Purpose::Both && wanted.puzzles.is_none() && !has_solutions
        }) {
            let why = Message::new(format_args!("its field {name:?} has no solutions to check"));
            return Err(why.advising(
                "name the puzzles with ",
                [Setting::PuzzleField],
                " to audit them alone",
            ));
        }
        let is_in_order = has_solutions
            && (wanted.purpose == Purpose::Solutions || !told.has_records || shares_field);
        Ok(Self {
            counts,
            uses,
            shares_field,
            is_in_order,
        })
    }

    /// Whether it gives each board the same use, whatever its counts are.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same =
            |(own, theirs): (&Field, &Field)| own.name == theirs.name && own.turn == theirs.turn;
        (&self.uses, self.shares_field, self.is_in_order)
            == (&other.uses, other.shares_field, other.is_in_order)
            && self.counts.0.iter().zip(&other.counts.0).all(is_same)
    }

    pub fn use_of(&self, entry: Entry<'_>, name: &str, turn: usize) -> Use {
        if self.shares_field {
            return self.uses[usize::from(entry.board().is_ok_and(|board| board.is_complete()))];
        }
        // A field that the plan lacks is audited, and not dropped.
        let at = self
            .counts
            .find(name, turn)
            .or_else(|| self.counts.find(name, 0));
        at.map_or(Use::Puzzle, |at| self.uses[at])
    }

    fn with_use(&self, usage: Use) -> impl Iterator<Item = &Field> {
        let fields = self.counts.0.iter().zip(&self.uses);
        fields.filter_map(move |(field, &own)| (own == usage).then_some(field))
    }

    pub fn count(&self, usage: Use) -> u64 {
        self.with_use(usage).map(Field::count).sum()
    }

    /// What was made of its fields, if there was a choice.
    pub fn describe(&self) -> Option<String> {
        let parts = [
            (Use::Puzzle, "puzzles in"),
            (Use::Solution, "solutions in"),
            (Use::Other, "passed over:"),
        ]
        .map(|(usage, label)| {
            let names = self.with_use(usage).filter(|field| !field.name.is_empty());
            let mut names = Vec::from_iter(names.map(|field| format!("{:?}", field.name)));
            names.dedup();
            (!names.is_empty()).then(|| format!("{label} {}", names.join(", ")))
        });
        let parts = Vec::from_iter(parts.into_iter().flatten());
        match self.shares_field {
            true => Some(
                "its full boards are taken as the solutions of its puzzles, in order".to_owned(),
            ),
            false => (parts.len() > 1).then(|| parts.join("; ")),
        }
    }

    pub fn has_solutions(&self) -> bool {
        self.uses.contains(&Use::Solution)
    }

    /// The boards that are audited as puzzles, if they have no solutions and are mostly full.
    pub fn full_puzzles(&self) -> u64 {
        let is_full = |field: &Field| field.complete > field.incomplete;
        u64::from(!self.has_solutions() && self.with_use(Use::Puzzle).all(is_full))
            * self.count(Use::Puzzle)
    }
}

/// Whether it has about as many full boards as puzzles, in turns or in two blocks.
fn has_both(field: &Field) -> bool {
    let fewer = field.complete.min(field.incomplete);
    (fewer > 0 && field.complete == field.incomplete)
        || (fewer >= PAST_CHANCE && fewer as f64 >= LEAST_SHARE * field.count() as f64)
}
