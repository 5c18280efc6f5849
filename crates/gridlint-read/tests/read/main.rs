//! The readers, through their public interface.

#[cfg(feature = "parquet")]
mod arrow;
mod binary;
mod chunking;
mod dice;
mod foreign;
mod limits;
mod malformed;
mod planted;
mod replies;
mod round_trip;
mod side_data;
mod sizes;
mod streams;
mod styles;
mod surroundings;
mod threads;
mod write;

use std::io::{Cursor, Read};
use std::ops::ControlFlow;

use gridlint::{Board, Rules};
use gridlint_read::{Batch, Entry, Input, Options, Use};
use gridlint_text::Flaw;

const A: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const B: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const C: &str = ".12345678...........................9............................................";

/// Everything that one run reported.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    /// A board's cells, or `!` and why it is malformed.
    entries: Vec<String>,
    places: Vec<(u64, Option<String>)>,
    skipped_lines: u64,
    problems: Vec<String>,
}

impl Outcome {
    /// Asserts the entries and that nothing stood in the way. `!text` matches a flaw that says `text`.
    #[track_caller]
    fn is(&self, wanted: &[&str]) {
        let matches = |(entry, wanted): (&String, &&str)| match wanted.strip_prefix('!') {
            Some(words) => entry.starts_with('!') && entry.contains(words),
            None => entry == wanted,
        };
        let is_right =
            self.entries.len() == wanted.len() && self.entries.iter().zip(wanted).all(matches);
        assert!(
            is_right && self.problems.is_empty(),
            "wanted {wanted:?}\n   got {self:?}"
        );
    }

    #[track_caller]
    fn stopped_by(&self, words: &str) {
        assert!(
            self.problems.iter().any(|p| p.contains(words)),
            "wanted {words:?}, got {self:?}"
        );
    }
}

/// A reply is read as the answer to an empty puzzle of the usual size.
fn board_of(batch: &Batch<'_>, entry: Entry<'_>) -> Result<Board, Flaw> {
    let habits = batch.habits();
    let answer = |reply| {
        habits
            .read_attempt(
                reply,
                &Board::empty(&Rules::for_size(habits.size()).unwrap()),
                gridlint_text::Reasoning::Closed,
            )
            .and_then(gridlint_text::Attempt::into_grid)
    };
    entry.reply().map_or_else(|| entry.board(), answer)
}

/// Each setting is shown as it is named here.
fn worded(message: gridlint_text::Message) -> String {
    message.worded(|setting| Some(format!("{setting:?}")))
}

fn read_input(input: Input, options: &Options) -> Outcome {
    let mut outcome = Outcome::default();
    let problems = gridlint_read::read(
        input,
        options,
        |_| (),
        |batch, ()| {
            for entry in batch.entries() {
                outcome.entries.push(board_of(batch, entry).map_or_else(
                    |flaw| format!("!{}", worded(flaw.message())),
                    |b| b.to_string(),
                ));
                outcome
                    .places
                    .push((entry.line(), entry.field().map(str::to_owned)));
            }
            outcome.skipped_lines += batch.skipped_lines();
            ControlFlow::Continue(())
        },
    );
    let problems = problems.iter().filter(|problem| !problem.is_harmless());
    outcome.problems = problems.map(|problem| worded(problem.message())).collect();
    outcome
}

fn read_from(reader: impl Read + Send + 'static, options: &Options) -> Outcome {
    read_input(Input::Reader("input".into(), Box::new(reader)), options)
}

/// Has the options take this from each record, and from this field if one is named.
fn take(options: &mut Options, usage: Use, field: Option<&str>) {
    options.takes = vec![usage];
    options
        .fields
        .extend(field.map(|name| (usage, name.to_owned())));
}

fn read_with(bytes: impl AsRef<[u8]>, change: impl FnOnce(&mut Options)) -> Outcome {
    let mut options = Options::default();
    change(&mut options);
    read_from(Cursor::new(bytes.as_ref().to_vec()), &options)
}

fn read(bytes: impl AsRef<[u8]>) -> Outcome {
    read_with(bytes, |_| {})
}
