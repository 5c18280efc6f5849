//! The part of an audit that goes in order: adding each puzzle, and reporting what is found.

use anyhow::{Context, Result};
use gridlint::audit::{Audit, Kind};

use super::case::Case;
use super::census::Census;
use super::flagged::Flagged;
use super::solutions::Solutions;
use crate::job::Job;
use crate::keep::Keeper;
use crate::place::Places;
use crate::records::Part;
use crate::threads::lock;

/// What an audit gives, in order.
pub enum AuditEvent<'a> {
    /// Something is wrong.
    Found(&'a Flagged<'a>),
    /// So many more puzzles have been audited.
    Done(usize),
}

pub(super) type Take<'t> = &'t mut (dyn FnMut(AuditEvent<'_>) -> Result<()> + Send);

/// The two sets, of which the other comes first.
const OWN: usize = 0;
const OTHER: usize = 1;

pub(super) struct Passes<'a> {
    job: &'a Job<'a>,
    pub audit: Audit,
    pub solutions: Option<Solutions<'a>>,
    pub keeper: Option<Keeper>,
    pub dropped_records: u64,
    places: [Places; 2],
    /// For each set, a bit for each size of board.
    sizes: [u32; 2],
    previous: Option<Case>,
}

impl<'a> Passes<'a> {
    pub fn new(job: &'a Job<'a>) -> Result<Self> {
        let (audit, keeper, places) = (Audit::new(), Keeper::new(job)?, Default::default());
        Ok(Self {
            job,
            audit,
            solutions: None,
            keeper,
            dropped_records: 0,
            places,
            sizes: [0; 2],
            previous: None,
        })
    }

    /// Whether the other set has no board that could leak, and so may have been given by mistake.
    pub fn are_sizes_apart(&self) -> bool {
        !self.sizes.contains(&0) && self.sizes[OWN] & self.sizes[OTHER] == 0
    }

    fn number(&mut self, set: usize, part: &Part<'_>, case: &Case) -> u64 {
        self.sizes[set] |= case.board().map_or(0, |board| 1 << board.rules().size());
        self.places[set].add(&part.get(case.entry).place())
    }

    pub fn add_against(&mut self, part: &Part<'_>, cases: Vec<Case>, take: Take<'_>) -> Result<()> {
        for case in &cases {
            let number = self.number(OTHER, part, case);
            self.audit.add_against(number, &case.puzzle);
            if case.board().is_none() {
                take(AuditEvent::Found(&malformed(
                    self.job,
                    part,
                    case,
                    &self.places[OTHER],
                )))?;
            }
        }
        take(AuditEvent::Done(0))
    }

    pub fn add(
        &mut self,
        part: &Part<'_>,
        mut cases: Vec<Case>,
        census: &Census,
        take: Take<'_>,
    ) -> Result<()> {
        lock(&self.job.rules).add(part, cases.iter().map(|case| case.entry));
        // For each entry that is a puzzle, whether it is not clean.
        let mut fails = vec![None; part.len()];
        let count = cases.len();
        let is_in_order = census.is_in_order(part);
        for index in 0..count {
            // A case is large, so it stays where it is.
            let (earlier, later) = cases.split_at_mut(index);
            let case = &mut later[0];
            let (number, mut holder) = (self.number(OWN, part, case), part);
            if is_in_order {
                let entry;
                (holder, entry) = self
                    .solutions
                    .as_mut()
                    .context("the solutions are not being read")?
                    .next()?;
                case.store(holder, entry);
            }
            let solution = case.solution.as_ref().map(|(entry, _)| holder.get(*entry));
            let plain = || Flagged {
                number: Some(number),
                previous: earlier.last().or(self.previous.as_ref()),
                solution,
                ..malformed(self.job, part, case, &self.places[OWN])
            };
            let faults = self.audit.add(number, &case.puzzle, case.stored());
            for fault in &faults {
                let set = if matches!(fault.kind, Kind::Duplicate | Kind::Equivalent) {
                    OWN
                } else {
                    OTHER
                };
                take(AuditEvent::Found(&Flagged {
                    kind: fault.kind,
                    same_as: fault.same_as.as_ref(),
                    places: &self.places[set],
                    ..plain()
                }))?;
            }
            let unread = solution.filter(|_| case.stored().is_none());
            if let Some(record) = unread {
                self.audit.add_malformed();
                take(AuditEvent::Found(&Flagged {
                    record,
                    is_of_solution: true,
                    ..plain()
                }))?;
            }
            fails[case.entry] = Some(
                unread.is_some()
                    || faults
                        .iter()
                        .any(|fault| !self.job.settings.allow.contains(&fault.kind)),
            );
        }
        self.previous = cases.pop().or(self.previous.take());
        take(AuditEvent::Done(count))?;
        let kept = Keeper::choose(self.job, part, |record| {
            let fails = fails[record].iter().flatten().copied().max();
            self.dropped_records += u64::from(fails == Some(true));
            fails
        });
        self.keeper
            .as_mut()
            .zip(part.batch())
            .map_or(Ok(()), |(keeper, batch)| keeper.add(&batch, kept))
    }
}

fn malformed<'a>(
    job: &'a Job<'a>,
    part: &'a Part<'_>,
    case: &'a Case,
    places: &'a Places,
) -> Flagged<'a> {
    let (kind, record) = (Kind::Malformed, part.get(case.entry));
    Flagged {
        kind,
        record,
        number: None,
        same_as: None,
        job,
        case,
        previous: None,
        solution: None,
        is_of_solution: false,
        places,
    }
}
