//! A weighted sum of cells that has a known total.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use super::group::{Group, candidates};
use crate::digit::MAX_SIZE;
use crate::variant::bits::if_single;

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

/// A bit for each amount by which some parts together can exceed their least.
type Excesses = u128;

impl Sum {
    pub(super) fn narrow(&self, cells: &mut [u32], work: &mut u64) -> Option<u32> {
        let (mut least, mut most, mut are_small) = (0, 0, true);
        for part in &self.parts {
            let group = Group::of(&cells[part.cells.clone()])?;
            let [a, b] =
                [group.least, group.most].map(|s| part.weight * i64::from(group.filled + s));
            (least, most) = (least + a.min(b), most + a.max(b));
            are_small &= group.is_small();
            *work += 4 * part.cells.len() as u64;
        }
        let slack = Slack {
            above: (self.total - least).try_into().ok()?,
            below: (most - self.total).try_into().ok()?,
        };
        let mut required = 0;
        if are_small && slack.above < Excesses::BITS.into() {
            fit(&self.parts, cells, 1, slack, &mut required, work)?;
        } else {
            for part in &self.parts {
                let cells = &mut cells[part.cells.clone()];
                let group = Group::of(cells)?;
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
    let (sums, mut next) = (part.sums(&group, slack), 0);
    if sums.start() == sums.end() {
        next = reached << part.excess(&group, *sums.start());
    } else {
        group.each_set(
            &cells[part.cells.clone()],
            sums.clone(),
            work,
            |sum, _, _| {
                next |= reached << part.excess(&group, sum);
            },
        );
    }
    let wanted = fit(later, cells, next, slack, required, work)?;

    let cells = &mut cells[part.cells.clone()];
    let (mut viable, mut in_all, mut supported) = (0, u32::MAX, [0; MAX_SIZE]);
    let open = || cells.iter().filter(|&&cell| if_single(cell) == 0);
    group.each_set(cells, sums, work, |sum, set, taken| {
        let from = reached & (wanted >> part.excess(&group, sum));
        if from != 0 {
            (viable, in_all) = (viable | from, in_all & set);
            for (digits, &cell) in supported.iter_mut().zip(open()) {
                *digits |= candidates(cell, set, taken);
            }
        }
    });
    let open = cells.iter_mut().filter(|cell| if_single(**cell) == 0);
    open.zip(supported)
        .for_each(|(cell, digits)| *cell = digits);
    *required |= in_all;
    (viable != 0).then_some(viable)
}
