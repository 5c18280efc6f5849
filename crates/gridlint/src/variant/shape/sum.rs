//! A weighted sum of cells that has a known total.

use alloc::vec::Vec;
use core::iter;
use core::ops::{Range, RangeInclusive};

use super::group::{Group, Sums};

#[derive(Clone)]
pub(crate) struct Sum {
    pub parts: Vec<Part>,
    pub total: i64,
}

/// Cells whose digits differ, and what their sum is multiplied by.
#[derive(Clone)]
pub(crate) struct Part {
    pub cells: Range<usize>,
    pub weight: i64,
}

/// How far the total is above the least that the parts can give, and below the most.
#[derive(Clone, Copy)]
struct Slack {
    above: u64,
    below: u64,
}

/// With this much either way, several parts can nearly always make up for any digit, so none is tried.
const AMPLE_SLACK: u64 = 8;

/// A bit for each amount by which some parts together can exceed their least.
type Excesses = u128;

impl Sum {
    pub(super) fn is_within_reach(&self, cells: &[u32]) -> bool {
        self.slack(cells, &mut 0).is_some()
    }

    /// Also whether every part is [small](Group::is_small). `None` if the bounds leave the total out of reach.
    #[inline]
    fn slack(&self, cells: &[u32], work: &mut u64) -> Option<(Slack, bool)> {
        let (mut least, mut most, mut are_small) = (0, 0, true);
        for part in &self.parts {
            let group = Group::of(&cells[part.cells.clone()])?;
            let [a, b] =
                [group.least, group.most].map(|s| part.weight * i64::from(group.filled + s));
            (least, most) = (least + a.min(b), most + a.max(b));
            are_small &= group.is_small();
            *work += 6 + 4 * part.cells.len() as u64;
        }
        let slack = Slack {
            above: (self.total - least).try_into().ok()?,
            below: (most - self.total).try_into().ok()?,
        };
        Some((slack, are_small))
    }

    pub(super) fn narrow(&self, cells: &mut [u32], work: &mut u64) -> Option<u32> {
        let ((slack, are_small), mut required) = (self.slack(cells, work)?, 0);
        let is_plain = self.parts.len() > 1 && self.parts.iter().all(|part| part.weight.abs() == 1);
        if is_plain && slack.above.min(slack.below) >= AMPLE_SLACK {
            return Some(0);
        }
        if are_small && slack.above < Excesses::BITS.into() {
            fit(&self.parts, cells, 1, slack, &mut required, work)?;
        } else {
            for part in &self.parts {
                let cells = &mut cells[part.cells.clone()];
                let group = Group::of(cells)?;
                *work += 6 + 4 * cells.len() as u64;
                group.bound(cells, part.sums(&group, slack))?;
            }
        }
        Some(required)
    }
}

impl Part {
    /// The sums of its open cells that the other parts could make up for.
    fn sums(&self, group: &Group, Slack { above, below }: Slack) -> RangeInclusive<u32> {
        let (rise, fall) = if self.weight > 0 {
            (above, below)
        } else {
            (below, above)
        };
        let span = |slack: u64| match self.weight.unsigned_abs() {
            1 => slack.min((group.most - group.least).into()) as u32,
            weight => (slack / weight).min((group.most - group.least).into()) as u32,
        };
        group.most - span(fall)..=group.least + span(rise)
    }

    /// How far this sum of its open cells takes it above the least that it can give.
    fn excess(&self, group: &Group, sum: u32) -> u32 {
        let steps = if self.weight > 0 {
            sum - group.least
        } else {
            group.most - sum
        };
        steps * self.weight.unsigned_abs() as u32
    }
}

/// Keeps only the digits with which the `parts` take one of the `reached` excesses to the total.
/// Returns the excesses from which they can.
fn fit(
    parts: &[Part],
    cells: &mut [u32],
    reached: Excesses,
    slack: Slack,
    required: &mut u32,
    work: &mut u64,
) -> Option<Excesses> {
    let Some((part, later)) = parts.split_first() else {
        return Some(1 << slack.above).filter(|total| reached & total != 0);
    };
    let group = Group::of(&cells[part.cells.clone()])?;
    if group.open == 0 {
        return fit(later, cells, reached, slack, required, work);
    }
    let range = part.sums(&group, slack);
    let first = *range.start();
    let sums = match range.start() == range.end() {
        true => 1,
        false => group.sums(&cells[part.cells.clone()], range.clone(), work),
    };
    let excesses = || {
        let mut left = sums;
        iter::from_fn(move || {
            let step = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some((step, part.excess(&group, first + step)))
        })
    };
    let next = excesses().fold(0, |all, (_, excess)| all | reached << excess);
    let wanted = fit(later, cells, next, slack, required, work)?;

    let (mut viable, mut kept): (Excesses, Sums) = (0, 0);
    for (step, excess) in excesses() {
        let from = reached & (wanted >> excess);
        (viable, kept) = (viable | from, kept | Sums::from(from != 0) << step);
    }
    *work += 8 + 3 * u64::from(sums.count_ones());
    *required |= group.keep(&mut cells[part.cells.clone()], range, kept, work)?;
    Some(viable)
}
