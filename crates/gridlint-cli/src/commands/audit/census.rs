//! The first reading of some inputs, which learns what each of their files holds.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridlint_read::{Event, Input, Options, Origin, Problem};

use super::roles::{Field, PAST_CHANCE, Purpose, Role, Wanted};
use super::tally::{self, Naming, Tally};
use crate::input;
use crate::progress::Progress;
use crate::terminal::{self, Count};

/// What is known of one file.
#[derive(Clone)]
pub struct Plan {
    naming: Naming,
    fields: Vec<Field>,
    roles: Vec<Role>,
    /// Whether its solutions go with puzzles by their order, and not by a shared record.
    pub is_in_order: bool,
}

impl Plan {
    pub fn role(&self, name: &str, turn: usize) -> Role {
        // A field that has appeared since the census is audited, and not dropped.
        (self.naming.find(&self.fields, name, turn)).map_or(Role::Puzzle, |at| self.roles[at])
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Field> {
        let fields = self.fields.iter().zip(&self.roles);
        fields.filter_map(move |(field, &own)| (own == role).then_some(field))
    }

    fn count(&self, role: Role) -> u64 {
        self.with_role(role).map(Field::count).sum()
    }

    /// What was made of its fields, if there was a choice.
    fn describe(&self) -> Option<String> {
        let parts = [
            (Role::Puzzle, "puzzles in"),
            (Role::Solution, "solutions in"),
            (Role::Other, "passed over:"),
        ]
        .map(|(role, label)| {
            let names = self.with_role(role).filter(|field| !field.name.is_empty());
            let mut names = Vec::from_iter(names.map(|field| format!("{:?}", field.name)));
            names.dedup();
            (!names.is_empty()).then(|| format!("{label} {}", names.join(", ")))
        });
        let parts = Vec::from_iter(parts.into_iter().flatten());
        let is_half_full = |field: &Field| field.complete > 0 && field.complete == field.incomplete;
        match &self.fields[..] {
            [field] if is_half_full(field) && !field.alternates() && !self.has_solutions() => Some(
                "half of its boards are full, and are audited as puzzles; \
                solutions go in a field of their own, or in --solutions"
                    .to_owned(),
            ),
            _ => (parts.len() > 1).then(|| parts.join("; ")),
        }
    }

    pub fn has_solutions(&self) -> bool {
        self.roles.contains(&Role::Solution)
    }

    /// The boards that are audited as puzzles, if they have no solutions and are mostly full.
    fn full_puzzles(&self) -> u64 {
        let is_full = |field: &Field| field.complete > field.incomplete;
        match !self.has_solutions() && self.with_role(Role::Puzzle).all(is_full) {
            true => self.count(Role::Puzzle),
            false => 0,
        }
    }
}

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
                progress.suspend(|| census.settle(tally, wanted));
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
        if let Some(name) =
            first.filter(|_| count >= PAST_CHANCE && 2 * count + self.solutions == self.puzzles)
        {
            self.fail(format!(
                "{name}: the inputs have as many full boards, like these, as puzzles; \
                name solutions with --solutions, and audit other full boards apart"
            ));
        }
    }

    fn settle(&mut self, tally: Tally, wanted: Wanted<'_>) {
        let (name, has_records) = (tally.origin.name.clone(), tally.origin.has_records);
        let (naming, fields, roles) = match tally.settle(wanted) {
            Ok(settled) => settled,
            Err(doubt) => return self.fail(format!("{name}: {doubt}")),
        };
        let is_in_order = roles.contains(&Role::Solution)
            && (wanted.purpose == Purpose::Solutions || !has_records);
        let mut plan = Plan {
            naming,
            fields,
            roles,
            is_in_order,
        };
        let description = plan.describe();
        if let Some(text) = description
            .as_ref()
            .filter(|_| description != self.description)
        {
            terminal::note(format_args!("{name}: {text}"));
            self.description = description;
        }
        let alternates =
            !plan.has_solutions() && plan.with_role(Role::Puzzle).any(Field::alternates);
        if alternates && wanted.purpose == Purpose::Both {
            self.fail(format!(
                "{name}: puzzles and full boards take turns, so no solution is checked; \
                put each on the line of its puzzle, as `paste -d, - -` does"
            ));
        }
        let (puzzles, solutions) = (plan.count(Role::Puzzle), plan.count(Role::Solution));
        if is_in_order && wanted.purpose == Purpose::Both && puzzles != solutions {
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
