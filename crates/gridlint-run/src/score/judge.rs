//! Scoring pairs, on any thread.

use std::hash::BuildHasher;

use anyhow::{Result, bail};
use foldhash::quality::FixedState;
use gridlint::{AnswerDetail, Board, Kernel, Label, Rules, Score};
use gridlint_text::{Flaw, Message, Setting};

use super::answer::Answer;
use super::judged::{Judged, ReadPair};
use super::origin::LEAD_IN_A_GAME;
use super::pairs::Pairs;
use crate::job::Job;
use crate::records::Part;

/// Pairs go through a kernel so many at a time, so that they stay in the nearest cache. Fewer are not worth it.
const MOST_AT_ONCE: usize = 128;
const FEWEST_AT_ONCE: usize = 8;

/// Scores some pairs. Fails at the first that cannot be scored, unless those are skipped.
pub(super) fn judge(
    job: &Job<'_>,
    pairs: &Pairs<'_>,
    kernel: Kernel,
    all: &mut Vec<Judged>,
) -> Result<()> {
    let mut room = Default::default();
    for start in (0..pairs.len()).step_by(MOST_AT_ONCE) {
        let count = MOST_AT_ONCE.min(pairs.len() - start);
        let mut classic = judge_classic(pairs, start, count, kernel, &mut room)
            .into_iter()
            .flatten();
        for index in start..start + count {
            all.push(match classic.next().flatten() {
                Some(judged) => judged,
                None => judge_one(job, pairs, index)?,
            });
        }
    }
    Ok(())
}

/// `None` for each pair that needs more than a kernel, or for them all.
fn judge_classic(
    pairs: &Pairs<'_>,
    start: usize,
    count: usize,
    kernel: Kernel,
    room: &mut [Vec<[u8; 81]>; 3],
) -> Option<Vec<Option<Judged>>> {
    fn values<'s>(
        part: &'s Part<'_>,
        start: usize,
        room: &'s mut Vec<[u8; 81]>,
        others: &mut [bool],
    ) -> Option<&'s [[u8; 81]]> {
        let start = part.indices.start + start;
        part.records
            .classic(start..start + others.len(), room, others)
    }
    let answers = pairs
        .answers
        .as_ref()
        .filter(|_| count >= FEWEST_AT_ONCE && pairs.puzzles.len() > 1)?;
    let ([first, second, third], others) = (room, &mut [false; MOST_AT_ONCE][..count]);
    let answers = values(answers, start, first, others)?;
    let puzzles = values(&pairs.puzzles, start, second, others)?;
    let stored = pairs.stored.as_ref().map_or(Some(None), |stored| {
        values(stored, start, third, others).map(Some)
    })?;
    let (mut scores, mut verdicts) = (Vec::with_capacity(count), Vec::with_capacity(count));
    kernel
        .score_values(puzzles, answers, stored, &mut scores)
        .ok()?;
    kernel.check_values(puzzles, 0, &mut verdicts);
    let judged = |index: usize| Judged {
        score: Some(scores[index]),
        number: FixedState::default().hash_one(puzzles[index]),
        has_clashing_puzzle: !verdicts[index].is_valid(),
        ..Judged::default()
    };
    Some(Vec::from_iter(
        (0..count).map(|index| (!others[index]).then(|| judged(index))),
    ))
}

fn judge_one(job: &Job<'_>, pairs: &Pairs<'_>, index: usize) -> Result<Judged> {
    let (pair, stored) = match ReadPair::of(job, pairs, index) {
        Ok(both) => both,
        Err(_) if job.settings.skips_unscored => return Ok(Judged::default()),
        Err(flaw) => {
            let place = pairs
                .puzzles
                .get(pairs.puzzle_of(index))
                .place()
                .of_record();
            bail!(
                flaw.message()
                    .at(format_args!("{} is malformed", place.subject("puzzle")))
            )
        }
    };
    let (puzzle, answer) = &pair.boards;
    let mut score = match pairs.stored {
        Some(_) => Score::with_stored(puzzle, answer.as_ref().ok(), stored.as_ref()),
        None => Score::new(puzzle, answer.as_ref().ok()),
    };
    if *answer == Err(Flaw::Failed) {
        score.detail = Some(AnswerDetail::Failed);
    }
    let number = match (&pairs.id, puzzle.values().as_array::<81>()) {
        (None, Some(values)) if *puzzle.rules() == Rules::CLASSIC => {
            FixedState::default().hash_one(values)
        }
        (id, _) => FixedState::default().hash_one((
            id.as_ref().map(Label::to_string),
            posed(pairs, index, puzzle),
        )),
    };
    let mut judged = Judged {
        score: Some(score),
        number,
        has_clashing_puzzle: !puzzle.is_valid(),
        pair: Some(pair.into()),
        ..Judged::default()
    };
    match require_sure(
        Answer {
            job,
            pairs,
            index,
            judged: &judged,
        },
        score,
    ) {
        Ok(()) => {}
        Err(_) if job.settings.skips_unscored => judged.score = None,
        Err(why) => bail!(why),
    }
    Ok(judged)
}

/// Fails for an answer that may well deserve better. No total could be right with it, or without it.
fn require_sure(answer: Answer<'_>, score: Score) -> Result<(), Message> {
    if score.detail == Some(AnswerDetail::Undecided) {
        let why = answer
            .finding()
            .and_then(|finding| finding.describe_unchecked());
        return Err(answer.undecided(format_args!(
            "{}, and no solution is known",
            why.unwrap_or_default()
        )));
    }
    // Where the origin is given, one game that goes against it is the player's fault.
    match answer
        .replay()
        .filter(|_| answer.job.settings.origin.is_none())
    {
        Some(replay) => replay
            .fits
            .require_origin(1, LEAD_IN_A_GAME)
            .map_err(|why| {
                why.advising(
                    "if only this player counts so, say ",
                    [Setting::Origin(1)],
                    "",
                )
                .at(answer.place())
            }),
        None => Ok(()),
    }
}

/// The puzzle as its own record has it, without what one of its answers states.
fn posed(pairs: &Pairs<'_>, index: usize, settled: &Board) -> Board {
    let own = (!settled.rules().unchecked().is_empty())
        .then(|| pairs.puzzles.get(pairs.puzzle_of(index)).board().ok());
    own.flatten().unwrap_or_else(|| settled.clone())
}
