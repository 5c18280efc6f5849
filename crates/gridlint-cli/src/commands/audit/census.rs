//! The first reading of some inputs, which learns what each of their files holds.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridlint_read::{Event, Input, Options, Origin, Problem};

use super::plan::Plan;
use super::roles::{Purpose, Role, Wanted};
use super::tally::{self, Tally};
use crate::input;
use crate::progress::Progress;
use crate::terminal::{self, Count};

#[derive(Clone, Default)]
pub struct Census {
    /// A file has none if the roles of its fields are not clear.
    plans: HashMap<String, Plan>,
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
        let (mut census, mut open) = (Self::default(), None::<Tally>);
        gridlint_read::read_all(inputs, options, tally::fields_of, |event| {
            let is_over = |tally: &mut Tally| match &event {
                Event::Batch(batch, _) => batch.origin().name != tally.origin.name,
                Event::End(_) => true,
            };
            if let Some(tally) = open.take_if(is_over) {
                progress.suspend(|| census.settle(tally, options, wanted));
            }
            match event {
                Event::Batch(batch, fields) => fields.iter().for_each(|field| {
                    open.get_or_insert_with(|| Tally::new(batch.origin()))
                        .add(field);
                }),
                // Those of other inputs are met again, and reported then.
                Event::End(problems) if wanted.purpose == Purpose::Solutions => {
                    census.failures += u64::from(!problems.iter().all(Problem::is_harmless));
                    progress.suspend(|| problems.iter().for_each(input::report));
                }
                Event::End(_) => {}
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
            .plans
            .iter()
            .filter(|(_, plan)| plan.full_puzzles() > 0);
        let count: u64 = full.clone().map(|(_, plan)| plan.full_puzzles()).sum();
        let first = full.map(|(name, _)| name).min();
        if let Some(name) = first.filter(|_| 2 * count + self.solutions == self.puzzles) {
            self.fail(format!(
                "{name}: the inputs have as many full boards, like these, as puzzles; \
                name solutions with --solutions, and audit other full boards apart"
            ));
        }
    }

    fn settle(&mut self, tally: Tally, options: &Options, wanted: Wanted<'_>) {
        let (name, has_records) = (tally.origin.name.clone(), tally.origin.has_records);
        let (naming, fields, roles) = match tally.settle(wanted) {
            Ok(settled) => settled,
            Err(doubt) => return self.fail(format!("{name}: {doubt}")),
        };
        let mut plan = Plan::new(naming, fields, roles, wanted.purpose, has_records);
        let description = plan.describe();
        if let Some(text) = description
            .as_ref()
            .filter(|_| description != self.description)
        {
            terminal::note(format_args!("{name}: {text}"));
            self.description = description;
        }
        if plan.shares_field && options.copies_records {
            self.fail(format!(
                "{name}: --keep would part its puzzles from their solutions on other lines; \
                put each pair on one line"
            ));
            return;
        }
        let (puzzles, solutions) = (plan.count(Role::Puzzle), plan.count(Role::Solution));
        if plan.is_in_order && wanted.purpose == Purpose::Both && puzzles != solutions {
            self.fail(format!("{name}: {}", mismatch(puzzles, solutions)));
            plan.is_in_order = false;
        }
        self.puzzles += puzzles;
        self.solutions += solutions;
        self.plans.insert(name, plan);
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
        self.plans
            .values_mut()
            .for_each(|plan| plan.is_in_order = is_paired);
        is_paired
    }

    pub fn has_solutions_in_order(&self) -> bool {
        self.plans.values().any(|plan| plan.is_in_order)
    }

    pub fn plan(&self, origin: &Origin) -> Option<&Plan> {
        self.plans.get(&origin.name)
    }
}

fn mismatch(puzzles: u64, solutions: u64) -> String {
    format!(
        "solutions go with puzzles by their order, and there are {} for {}, so none is checked",
        Count(solutions),
        Count(puzzles)
    )
}
