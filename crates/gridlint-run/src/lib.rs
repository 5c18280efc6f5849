//! The jobs: records and [`Settings`] in; findings and totals out.
//!
//! This crate is a part of the `gridlint` command and its packages, and has no stable interface of its own.
//!
//! A [`FrontEnd`] starts a [`Job`] with its settings, and gives a [`Source`] to [`check()`], [`solve()`],
//! [`rate()`], [`explain()`], [`score()`] or [`audit()`]. Findings come back a [`Part`] at a time and in order, and totals at the end.

#![forbid(unsafe_code)]

mod audit;
mod check;
mod explain;
mod feed;
mod front_end;
mod inspect;
mod job;
mod keep;
mod place;
mod rate;
mod records;
mod rule_log;
mod score;
mod settings;
mod solve;
mod source;
mod statuses;
mod threads;
mod words;

pub use audit::{AuditEvent, AuditSources, AuditTotals, Evidence, Flagged, Shift, audit, caveat};
pub use check::{CheckTotals, Checked, check};
pub use explain::{Explained, ExplainedRecord, explain};
pub use front_end::{FrontEnd, Level, worded};
pub use gridlint_read::{Batch, Entry, Tag, Use, format_names};
pub use gridlint_text::{Flaw, Message, Setting, Spelling, Wording};
pub use inspect::{FirstBoard, Inspection, first_boards, inspect};
pub use job::{Job, Pace, SEARCHED_AT_ONCE, ignoring};
pub use place::{Counted, Place, Placed};
pub use rate::{RateTotals, Rated, Ratings, rate};
pub use records::{GROUP, ID, Part, Record, Records};
pub use rule_log::RuleNames;
pub use score::{Answer, Replay, ScoreSources, ScoreTotals, Scored, Unsound, diagnose, score};
pub use settings::{IdField, Keep, Regions, Require, Settings};
pub use solve::{Solved, solve};
pub use source::{Location, Source};
pub use statuses::SolveTotals;
pub use threads::on_all_cores;
pub use words::{Count, counted};
