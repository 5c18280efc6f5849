//! The plans of some inputs, and a count of the boards of each file whose solutions may go by order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridlint_read::{Event, Input, Options, Origin, Problem, Use};

use super::field_counts::FieldCounts;
use super::roles::{Purpose, Roles, Told, Wanted};
use crate::input;
use crate::progress::Progress;
use crate::terminal::{self, Count};

#[derive(Clone, Default)]
pub struct Census {
    /// A file has none if the roles of its fields are not clear.
    files: HashMap<String, Roles>,
    puzzles: u64,
    solutions: u64,
    /// The last thing that the user was told of fields, so that it is not said for each file.
    description: Option<String>,
    /// The errors that have been reported.
    pub failures: u64,
}

impl Census {
    pub fn take(inputs: Vec<Input>, options: &Options, wanted: Wanted<'_>) -> Self {
        let length = input::total_length(&inputs);
        let mut progress = Progress::new(Arc::clone(&options.progress), length, true);
        let (mut census, mut open) = (Self::default(), None::<(String, Told, FieldCounts)>);
        gridlint_read::read_all(inputs, options, FieldCounts::of, |event| {
            let is_over = |(name, ..): &mut (String, Told, FieldCounts)| !matches!(&event, Event::Batch(batch, _) if batch.origin().name == *name);
            if let Some((name, told, counts)) = open.take_if(is_over) {
                progress.suspend(|| {
                    census.settle(name, Roles::new(told, counts, wanted), options, wanted)
                });
            }
            match event {
                Event::Batch(batch, part) if !part.0.is_empty() || batch.plan().pairs_records() => {
                    let (_, told, counts) = open.get_or_insert_with(|| {
                        (
                            batch.origin().name.clone(),
                            Told::default(),
                            FieldCounts::default(),
                        )
                    });
                    told.add(batch.plan(), &part, wanted);
                    counts.add(&part);
                }
                // Those of other inputs are met again, and reported then.
                Event::End(problems) if wanted.purpose == Purpose::Solutions => {
                    census.failures += u64::from(!problems.iter().all(Problem::is_harmless));
                    progress.suspend(|| problems.iter().for_each(input::report));
                }
                _ => {}
            }
            progress.update();
            ControlFlow::Continue(())
        });
        progress.finish();
        if wanted.purpose == Purpose::Both {
            census.object_to_stray_solutions();
        }
        census
    }

    /// Solutions that are taken for puzzles would pass, right or wrong.
    fn object_to_stray_solutions(&mut self) {
        let full = self
            .files
            .iter()
            .filter(|(_, roles)| roles.full_puzzles() > 0);
        let count: u64 = full.clone().map(|(_, roles)| roles.full_puzzles()).sum();
        let first = full.map(|(name, _)| name).min();
        if let Some(name) = first.filter(|_| 2 * count + self.solutions == self.puzzles) {
            self.fail(format!(
                "{name}: the inputs have as many full boards, like these, as puzzles; \
                name solutions with --solutions, and audit other full boards apart"
            ));
        }
    }

    fn settle(
        &mut self,
        name: String,
        roles: anyhow::Result<Roles>,
        options: &Options,
        wanted: Wanted<'_>,
    ) {
        let mut roles = match roles {
            Ok(roles) => roles,
            Err(doubt) => return self.fail(format!("{name}: {doubt}")),
        };
        let description = roles.describe();
        if let Some(text) = description
            .as_ref()
            .filter(|_| description != self.description)
        {
            terminal::note(format_args!("{name}: {text}"));
            self.description = description;
        }
        if roles.shares_field && options.copies_records {
            self.fail(format!(
                "{name}: --keep would part its puzzles from their solutions on other lines; \
                put each pair on one line"
            ));
            return;
        }
        let (puzzles, solutions) = (roles.count(Use::Puzzle), roles.count(Use::Solution));
        if roles.is_in_order && wanted.purpose == Purpose::Both && puzzles != solutions {
            self.fail(format!("{name}: {}", mismatch(puzzles, solutions)));
            roles.is_in_order = false;
        }
        self.puzzles += puzzles;
        self.solutions += solutions;
        self.files.insert(name, roles);
    }

    fn fail(&mut self, message: String) {
        terminal::error(message);
        self.failures += 1;
    }

    /// Has every puzzle take the next solution of another file, if there is one for each.
    pub fn pair_with(&mut self, theirs: &Self) -> bool {
        self.failures += theirs.failures;
        let is_paired = theirs.failures == 0 && self.puzzles == theirs.solutions;
        if theirs.failures == 0 && !is_paired {
            self.fail(format!(
                "--solutions: {}",
                mismatch(self.puzzles, theirs.solutions)
            ));
        }
        self.files
            .values_mut()
            .for_each(|roles| roles.is_in_order = is_paired);
        is_paired
    }

    pub fn has_solutions_in_order(&self) -> bool {
        self.files.values().any(|roles| roles.is_in_order)
    }

    pub fn roles(&self, origin: &Origin) -> Option<&Roles> {
        self.files.get(&origin.name)
    }
}

fn mismatch(puzzles: u64, solutions: u64) -> String {
    format!(
        "solutions go with puzzles by their order, and there are {} for {}, so none is checked",
        Count(solutions),
        Count(puzzles)
    )
}
