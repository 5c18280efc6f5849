//! What all jobs share: their settings, their front end, and going through a source.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use gridlint::{Finding, Rules, Solver};
use gridlint_read::{Batch, Cause, Event, Options, Problem, RuleSource, Use};
use gridlint_text::{Flaw, Message, Notation, Puzzle, Rulebook, Setting, is_typed_puzzle};

use crate::front_end::{FrontEnd, Level};
use crate::records::Part;
use crate::rule_log::{RuleLog, RuleNames};
use crate::settings::Settings;
use crate::source::{Location, Source};
use crate::threads::{self, in_order, lock};

/// The bytes that a thread takes where boards are searched. That is slow, so even a small file is worth sharing out.
const SEARCH_BLOCK: usize = 16 << 10;
/// The boards in memory that a thread checks at a time: about a millisecond's work.
const CHECKED_AT_ONCE: usize = 8192;
/// Those that it searches at a time, unless they [are slow](crate::Records::are_slow).
pub const SEARCHED_AT_ONCE: usize = 64;

/// One piece of work for a front end.
pub struct Job<'a> {
    /// What the user has set.
    pub settings: &'a Settings,
    front: &'a dyn FrontEnd,
    /// What every reading starts from.
    pub(crate) options: Options,
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) rules: Mutex<RuleLog>,
    has_met_comment: AtomicBool,
}

/// What is done with each board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It is checked as it stands, with any entries of a player.
    Checking,
    /// Its solutions are searched for, which is slow, and is a question about its givens.
    Searching,
}

/// What a reading has met beside boards.
#[derive(Default)]
pub(crate) struct Leftovers {
    pub skipped_lines: u64,
    pub skipped_files: u64,
    pub unread_inputs: u64,
    /// The arrays that are side data.
    pub arrays: Vec<String>,
}

impl<'a> Job<'a> {
    /// Fails if the settings are wrong.
    pub fn new(settings: &'a Settings, front: &'a dyn FrontEnd) -> Result<Self> {
        let ((options, puzzle), mut rules) = (settings.resolve()?, RuleLog::default());
        rules.names = (!settings.rules.is_empty()).then(RuleNames::default);
        puzzle.iter().for_each(|puzzle| rules.add_puzzle(puzzle));
        let job = Self {
            settings,
            front,
            rulebook: Arc::new(options.rulebook()),
            options,
            rules: rules.into(),
            has_met_comment: false.into(),
        };
        if puzzle.is_some_and(|puzzle| puzzle.givens.filled().next().is_some()) {
            let note = Message::new("givens are no rules").advising(
                "",
                [Setting::Score],
                " also checks that they are kept",
            );
            job.tell(Level::Note, note.about(Setting::Rules));
        }
        Ok(job)
    }

    /// How boards are written and ruled, for a program that holds some.
    pub fn notation(&self) -> Result<Notation> {
        Ok(self.options.notation()?)
    }

    /// Notes the rules of such boards, and any `puzzle` that they are from, for the totals.
    pub fn note_rules(&self, rules: &Rules, puzzle: Option<&Puzzle>) {
        let mut log = lock(&self.rules);
        puzzle.inspect(|puzzle| log.add_puzzle(puzzle));
        log.add_rules(rules);
    }

    /// One with the work limit, which also gives up once the job is not wanted.
    pub fn solver(&self) -> Solver<impl Fn() -> bool + '_> {
        self.options.solver.watched(|| self.front.goes_on())
    }

    /// The same, for where it is not to be stopped.
    pub fn plain_solver(&self) -> Solver {
        self.options.solver
    }

    /// As the front end says it.
    pub fn word(&self, message: &Message) -> String {
        message.worded(self.front.wording())
    }

    /// The finding for a record with this flaw.
    pub fn malformed(&self, flaw: &Flaw) -> Finding {
        Finding::malformed(self.word(&flaw.message()))
    }

    /// The same finding. If it turns on rules that are not checked, it offers the setting that leaves them out.
    pub fn advised(&self, finding: Finding) -> Finding {
        match self.word(&ignoring(Message::default(), &finding.unchecked())) {
            advice if advice.is_empty() => finding,
            advice => finding.with_advice(advice),
        }
    }

    /// Does the `work` for each part of a source on all cores, and has `take` get the results in order.
    pub fn each<R: Send + 'static>(
        &self,
        source: &Source<'_>,
        pace: Pace,
        work: impl Fn(&Part<'_>) -> R + Sync,
        mut take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        self.read(source, self.options_for(source, pace), work, |_, result| {
            take(result)
        })
        .map(drop)
    }

    pub(crate) fn tell(&self, level: Level, message: impl Into<Message>) {
        let text = self.word(&message.into());
        if !text.is_empty() {
            self.front.tell(level, text);
        }
    }

    /// As something skipped if no board went unread, and otherwise as an error.
    pub(crate) fn report(&self, problem: &Problem) {
        match problem.is_harmless() {
            true => self.tell(Level::Skipped, problem.message()),
            false => self.tell(Level::Error, with_inspect(problem)),
        }
    }

    pub(crate) fn ensure_wanted(&self) -> Result<()> {
        ensure!(self.front.goes_on(), "the job was stopped");
        Ok(())
    }

    pub(crate) fn threads(&self) -> usize {
        threads::allowed(self.settings.threads)
    }

    /// For taking every board of a source.
    pub(crate) fn options_for(&self, source: &Source<'_>, pace: Pace) -> Options {
        let mut options = self.options.clone();
        options.fields.extend(self.settings.field(Use::Board));
        options.copies_records = self.settings.keep.is_some();
        options.takes_entries = pace == Pace::Checking;
        if pace == Pace::Searching {
            options.block_size = SEARCH_BLOCK;
        }
        // A puzzle that is typed beside other inputs may be meant as the rules of their boards.
        let is_typed = |location: &Location| matches!(location, Location::Bytes(_, text) if is_typed_puzzle(text));
        if options.rule_source == RuleSource::Record && source.locations().iter().any(is_typed) {
            options.rule_source = RuleSource::Doubtful;
        }
        options
    }

    /// The same as [`each`](Self::each), by these `options`. What stands in its way is told, and counted.
    pub(crate) fn read<R: Send + 'static>(
        &self,
        source: &Source<'_>,
        options: Options,
        work: impl Fn(&Part<'_>) -> R + Sync,
        mut take: impl FnMut(&Part<'_>, R) -> Result<()> + Send,
    ) -> Result<Leftovers> {
        let mut left = Leftovers::default();
        if let Source::Memory(records) = source {
            let all = Part::whole(Arc::clone(records));
            let step = match options.block_size {
                SEARCH_BLOCK if records.are_slow() => 1,
                SEARCH_BLOCK => SEARCHED_AT_ONCE,
                _ => CHECKED_AT_ONCE,
            };
            let parts = (0..all.len())
                .step_by(step)
                .map(|start| all.slice(start..all.len().min(start + step)));
            in_order(
                || self.threads(),
                parts,
                |part| (work(&part), part),
                |(result, part)| {
                    self.ensure_wanted()?;
                    take(&part, result)
                },
            )?;
            return Ok(left);
        }
        let whole = |batch: &Batch<'_>| Part::whole(Arc::new(batch.held()));
        self.read_files(
            source,
            options,
            |batch| work(&whole(batch)),
            |event| {
                match event {
                    Event::Batch(batch, result) => {
                        left.skipped_lines += batch.skipped_lines();
                        self.point_out_comment(batch);
                        return take(&whole(batch), result);
                    }
                    Event::End(problems) => {
                        left.skipped_files +=
                            problems.iter().filter(|one| one.is_harmless()).count() as u64;
                        left.unread_inputs += u64::from(!problems.iter().all(Problem::is_harmless));
                        for problem in problems {
                            self.report(&problem);
                            if let Cause::SideData(array) | Cause::OneHot(array) = problem.cause {
                                left.arrays.extend(array);
                            }
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(left)
    }

    /// Runs the reader on all threads, and shows how far it has come.
    pub(crate) fn read_files<R: Send + 'static>(
        &self,
        source: &Source<'_>,
        options: Options,
        work: impl Fn(&Batch<'_>) -> R + Sync,
        mut take: impl FnMut(Event<'_, R>) -> Result<()> + Send,
    ) -> Result<()> {
        let options = Options {
            threads: self.threads(),
            progress: Arc::default(),
            ..options
        };
        let (length, mut ended) = (source.length(), Ok(()));
        gridlint_read::read_all(source.inputs(), &options, work, |event| {
            if ended.is_ok() {
                ended = self.ensure_wanted().and_then(|()| take(event));
                self.front
                    .progress(options.progress.load(Ordering::Relaxed), length);
            }
            if ended.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        ended
    }

    fn point_out_comment(&self, batch: &Batch<'_>) {
        if let Some(line) = batch.commented_line()
            && !self.has_met_comment.swap(true, Ordering::Relaxed)
        {
            let name = &batch.origin().name;
            self.tell(
                Level::Skipped,
                format!("{name}:{line}: boards in # comments, like this one, are not checked"),
            );
        }
    }

    /// For a job that has asked how many solutions its boards have.
    pub(crate) fn warn_of_untested_rules(&self) {
        let warning = lock(&self.rules).untested();
        warning
            .into_iter()
            .for_each(|own| self.tell(Level::Warning, own));
    }

    /// Tells what there is to say of the rules, and names them.
    pub(crate) fn finish_rules(&self) -> Option<RuleNames> {
        let given = match (
            self.options.rule_source,
            &self.settings.regions,
            self.settings.boxes,
        ) {
            (RuleSource::Given, ..) => Some(Setting::Rules),
            (_, Some(_), _) => Some(Setting::Regions),
            (.., boxes) => boxes.map(|_| Setting::Box(None)),
        };
        let log = std::mem::take(&mut *lock(&self.rules));
        log.remarks(given)
            .for_each(|(level, remark)| self.tell(level, remark));
        log.names
    }
}

/// A message that goes on to offer leaving out the rules with these `names`, if there are any.
pub fn ignoring(message: Message, names: &[&str]) -> Message {
    match Vec::from_iter(names.iter().map(|&name| name.to_owned())) {
        names if names.is_empty() => message,
        names => message.advising(
            "if there is no such rule, say ",
            [Setting::IgnoreRule(names)],
            "",
        ),
    }
}

/// A message that goes on to offer a look at how a file is read.
pub(crate) fn see_inspect(message: Message) -> Message {
    message.advising("", [Setting::Inspect], " shows how the file is read")
}

/// It offers that if the problem may come of a wrong guess.
pub(crate) fn with_inspect(problem: &Problem) -> Message {
    if problem.cause.is_doubtful() {
        see_inspect(problem.message())
    } else {
        problem.message()
    }
}
