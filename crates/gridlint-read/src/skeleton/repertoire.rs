//! The few skeletons that a thread knows, and when it is worth learning another.

use fearless_simd::{Level, Simd, dispatch};

use super::{Cursor, Lesson, Skeleton};
use crate::findings::Findings;

/// Enough for a field that is now and then quoted, empty or null.
const MOST_SKELETONS: usize = 8;
/// Learning costs about as much as this many records that fit, so it must be earned by them.
const LESSON_PRICE: u64 = 256;
/// What a record that was read in full earns, so that learning never stops altogether.
const MISS_WAGE: u64 = 4;
/// A record with a long text of its own teaches a skeleton that no other fits, and that is slow to try.
const TRIAL: u64 = 32;
const MOST_CREDIT: u64 = MOST_SKELETONS as u64 * LESSON_PRICE;

pub(crate) struct Repertoire {
    /// The likeliest first.
    skeletons: Vec<Known>,
    credit: u64,
    level: Level,
    starts: Vec<usize>,
}

struct Known {
    skeleton: Skeleton,
    /// Whether it is enrolled in the findings at hand.
    is_enrolled: bool,
    /// Until it first fits, how many more records may fit nothing before it is forgotten.
    trial: Option<u64>,
}

/// Where a record that was read in full lies.
pub(crate) struct Example<'a> {
    pub bytes: &'a [u8],
    /// Its first line, counted as entries count them.
    pub line: u64,
    /// Where it starts in the batch's text, if it is in that.
    pub start: Option<usize>,
    /// How many entries and skipped lines came before it.
    pub entries_before: usize,
    pub skipped_before: u64,
}

impl Default for Repertoire {
    fn default() -> Self {
        Self {
            skeletons: Vec::new(),
            credit: MOST_CREDIT,
            level: Level::new(),
            starts: Vec::new(),
        }
    }
}

impl Repertoire {
    /// For a record that is about to be read in full: an empty lesson, if one is due.
    pub fn lesson(&mut self) -> Option<Lesson> {
        self.earn(MISS_WAGE);
        self.skeletons.retain_mut(|known| {
            known.trial = known.trial.map(|left| left - 1);
            known.trial != Some(0)
        });
        self.credit = self.credit.checked_sub(LESSON_PRICE)?;
        Some(Lesson::default())
    }

    fn earn(&mut self, amount: u64) {
        self.credit = MOST_CREDIT.min(self.credit + amount);
    }

    pub fn learn(&mut self, lesson: Lesson, example: &Example<'_>, findings: &Findings) {
        let own = &findings.entries[example.entries_before..];
        let Some(record) = own.first().map(|entry| entry.record.clone()) else {
            return;
        };
        let entries = own
            .iter()
            .map(|entry| entry.moved(entry.content, 0, example.line.wrapping_neg(), 0..0));
        let skeleton = lesson.into_skeleton(example.bytes, entries, findings);
        let Some(mut skeleton) = skeleton.filter(|_| own.iter().all(|e| e.record == record)) else {
            return;
        };
        skeleton.skipped_lines = findings.skipped_lines - example.skipped_before;
        if let Some(start) = example.start {
            let end = start + example.bytes.len();
            skeleton.margins = (record.start as usize - start, end - record.end as usize);
        }
        self.skeletons.truncate(MOST_SKELETONS - 1);
        self.skeletons.push(Known {
            skeleton,
            is_enrolled: false,
            trial: Some(TRIAL),
        });
    }

    pub fn forget(&mut self) {
        self.skeletons.clear();
    }

    /// To be called when the findings are new ones.
    pub fn restart(&mut self) {
        (self.skeletons.iter_mut()).for_each(|known| known.is_enrolled = false);
    }

    /// Adds the records at the cursor for as long as each fits some skeleton.
    #[inline]
    pub fn skim(&mut self, cursor: &mut Cursor<'_>, findings: &mut Findings) {
        if !self.skeletons.is_empty() {
            dispatch!(self.level, simd => self.skim_with(simd, cursor, findings));
        }
    }

    #[inline(always)]
    fn skim_with<S: Simd>(&mut self, simd: S, cursor: &mut Cursor<'_>, findings: &mut Findings) {
        let mut index = 0;
        while let Some(Known {
            skeleton,
            is_enrolled,
            trial,
        }) = self.skeletons.get_mut(index)
        {
            if !std::mem::replace(is_enrolled, true) {
                skeleton.enrol(findings);
            }
            match skeleton.skim(simd, cursor, &mut self.starts, findings) {
                0 => index += 1,
                count => {
                    *trial = None;
                    self.earn(count);
                    self.skeletons.swap(index, index.saturating_sub(1));
                    index = 0;
                }
            }
        }
    }
}
