//! The plans of some inputs, and a count of the boards of each file whose solutions may go by order.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use gridlint::phrase::verbatim;
use gridlint_read::{Event, Problem, Use};
use gridlint_text::{Message, Setting};

use super::field_counts::{self, FieldCounts};
use super::roles::{Purpose, Roles, Told, Wanted};
use crate::front_end::Level;
use crate::job::Job;
use crate::records::Part;
use crate::source::Source;
use crate::words::Count;

#[derive(Clone)]
pub struct Census {
    /// A file has none if the roles of its fields are not clear.
    files: HashMap<Box<str>, Arc<Roles>>,
    /// Those of the last file, which the next most often has too.
    last: Option<Arc<Roles>>,
    purpose: Purpose,
    puzzles: u64,
    solutions: u64,
    /// The full boards that are taken for puzzles, and the first file that has any.
    full: (u64, Option<String>),
    /// Whether each puzzle takes the next solution of another source, if there is one.
    is_paired: Option<bool>,
    /// The last thing that the user was told of fields, so that it is not said for each file.
    description: Option<String>,
    /// The errors that have been told.
    pub failures: u64,
}

impl Census {
    pub fn take(job: &Job<'_>, source: &Source<'_>, purpose: Purpose) -> Result<Self> {
        let count = if let Source::Memory(records) = source {
            records.count() as u64
        } else {
            0
        };
        let (puzzles, solutions) = if purpose == Purpose::Solutions {
            (0, count)
        } else {
            (count, 0)
        };
        let (files, full) = (HashMap::new(), (0, None));
        let mut census = Self {
            files,
            last: None,
            purpose,
            puzzles,
            solutions,
            full,
            is_paired: None,
            description: None,
            failures: 0,
        };
        if source.locations().is_empty() {
            return Ok(census);
        }
        let wanted = wanted(job, purpose);
        let mut options = job.options.clone();
        let mut open = None::<(String, Told, FieldCounts)>;
        let named = [
            (Use::Puzzle, wanted.puzzles),
            (Use::Solution, wanted.solutions),
        ]
        .into_iter();
        options
            .fields
            .extend(named.filter_map(|(usage, name)| Some((usage, name?.to_owned()))));
        options.copies_records = job.settings.keep.is_some() && purpose.is_audited();
        options.skips_paired_records = matches!(purpose, Purpose::Both | Purpose::Against);
        job.read_files(source, options, FieldCounts::of, |event| {
            let current = match &event {
                Event::Batch(batch, _) => Some(&batch.origin().name),
                Event::End(_) => None,
            };
            if let Some((name, told, counts)) = open.take_if(|(name, ..)| current != Some(name)) {
                match Roles::new(told, counts, wanted) {
                    Ok(roles) => census.settle(job, name, roles),
                    Err(doubt) => census.fail(job, doubt.at(name)),
                }
            }
            match event {
                Event::Batch(batch, part) if !part.0.is_empty() || batch.plan().pairs_records() => {
                    let name = &batch.origin().name;
                    let (_, told, counts) = open.get_or_insert_with(|| {
                        (name.clone(), Told::default(), FieldCounts::default())
                    });
                    told.add(batch.plan(), &part, wanted);
                    counts.add(&part);
                }
                // Those of other inputs are met again, and reported then.
                Event::End(problems) if purpose == Purpose::Solutions => {
                    census.failures += u64::from(!problems.iter().all(Problem::is_harmless));
                    problems.iter().for_each(|problem| job.report(problem));
                }
                _ => {}
            }
            Ok(())
        })?;
        // Solutions that are taken for puzzles would pass, right or wrong.
        if let (count, Some(name)) = std::mem::take(&mut census.full)
            && purpose == Purpose::Both
            && 2 * count + census.solutions == census.puzzles
        {
            let why = Message::new("the inputs have as many full boards, like these, as puzzles");
            census.fail(
                job,
                why.advising(
                    "name solutions with ",
                    [Setting::Solutions],
                    ", and audit other full boards apart",
                )
                .at(name),
            );
        }
        Ok(census)
    }

    fn settle(&mut self, job: &Job<'_>, name: String, mut roles: Roles) {
        if let Some(text) = roles
            .describe()
            .filter(|text| Some(text) != self.description.as_ref())
        {
            job.tell(Level::Note, format!("{name}: {text}"));
            self.description = Some(text);
        }
        if roles.shares_field && job.settings.keep.is_some() && self.purpose.is_audited() {
            let why = Message::default().advising(
                "",
                [Setting::Keep],
                " would part its puzzles from their solutions on other lines",
            );
            return self.fail(job, why.and(verbatim("put each pair on one line")).at(name));
        }
        let (puzzles, solutions) = (roles.count(Use::Puzzle), roles.count(Use::Solution));
        if roles.is_in_order && self.purpose == Purpose::Both && puzzles != solutions {
            self.fail(job, mismatch(puzzles, solutions).at(&name));
            roles.is_in_order = false;
        }
        (self.puzzles, self.solutions) = (self.puzzles + puzzles, self.solutions + solutions);
        if let full @ 1.. = roles.full_puzzles() {
            self.full = (
                self.full.0 + full,
                self.full.1.take().or_else(|| Some(name.clone())),
            );
        }
        let roles = self
            .last
            .take()
            .filter(|last| last.is_like(&roles))
            .unwrap_or_else(|| roles.into());
        self.files
            .insert(name.into(), Arc::clone(self.last.insert(roles)));
    }

    fn fail(&mut self, job: &Job<'_>, message: Message) {
        job.tell(Level::Error, message);
        self.failures += 1;
    }

    /// Has every puzzle take the next solution of another source, if there is one for each.
    pub fn pair_with(&mut self, job: &Job<'_>, theirs: &Self) -> bool {
        self.failures += theirs.failures;
        let is_paired = theirs.failures == 0 && self.puzzles == theirs.solutions;
        if theirs.failures == 0 && !is_paired {
            self.fail(job, mismatch(self.puzzles, theirs.solutions));
        }
        *self.is_paired.insert(is_paired)
    }

    pub fn has_solutions_in_order(&self) -> bool {
        self.files.values().any(|roles| roles.is_in_order)
    }

    /// Those of the file that a part is from.
    pub fn roles(&self, part: &Part<'_>) -> Option<&Roles> {
        self.files
            .get(&*part.batch()?.origin().name)
            .map(|roles| &**roles)
    }

    /// Whether the solutions of a part go with their puzzles by order.
    pub fn is_in_order(&self, part: &Part<'_>) -> bool {
        let by_itself = || {
            self.purpose == Purpose::Solutions
                || self.roles(part).is_some_and(|roles| roles.is_in_order)
        };
        self.is_paired.unwrap_or_else(by_itself)
    }

    /// The entries of each record of a part, and what each is for. None if that is not clear.
    pub fn uses(&self, part: &Part<'_>) -> (Vec<Range<usize>>, Vec<Use>) {
        match (part.batch(), self.roles(part)) {
            (None, _) => {
                let usage = if self.purpose == Purpose::Solutions {
                    Use::Solution
                } else {
                    Use::Puzzle
                };
                (
                    std::iter::once(0..part.len()).collect(),
                    vec![usage; part.len()],
                )
            }
            (Some(batch), Some(roles)) => {
                let entries = batch
                    .records()
                    .flat_map(|record| field_counts::turns(&batch, record));
                (
                    batch.records().collect(),
                    entries
                        .map(|(entry, name, turn)| roles.use_of(entry, name, turn))
                        .collect(),
                )
            }
            (Some(_), None) => Default::default(),
        }
    }
}

fn wanted<'a>(job: &'a Job<'_>, purpose: Purpose) -> Wanted<'a> {
    let [puzzles, solutions, against] = [
        &job.settings.puzzle_field,
        &job.settings.solution_field,
        &job.settings.against_field,
    ]
    .map(Option::as_deref);
    let (puzzles, solutions) = match purpose {
        Purpose::Both => (puzzles, solutions),
        Purpose::Puzzles => (puzzles, None),
        Purpose::Solutions => (None, solutions),
        Purpose::Against => (against.or(puzzles), None),
    };
    // The other set may have other names.
    Wanted {
        purpose,
        puzzles,
        solutions,
        is_strict: purpose != Purpose::Against || against.is_some(),
    }
}

fn mismatch(puzzles: u64, solutions: u64) -> Message {
    let (puzzles, solutions) = (Count(puzzles), Count(solutions));
    let counts = format!("there are {puzzles} puzzles but {solutions} solutions");
    format!("{counts} to pair in order, so no solution is checked").into()
}
