//! The search for the least form, on a board with boxes of any shape.
//!
//! Once the order of the rows and the labels of the digits are chosen, the best order of the columns
//! is found by sorting. So the search chooses only which row comes next, and which digit takes the
//! next label. It follows every choice in step, and drops those that read higher than another.

use alloc::vec::Vec;
use core::{array, mem};

use super::bits::members;
use super::layout::{Layout, Reading, UNLABELLED, lines_of};
use super::symmetry::{LARGEST, Symmetry};
use super::vector::{Bytes, Vector};

/// The choices that lead to the least beginning of a board.
#[derive(Clone, Copy)]
struct Path<V> {
    /// The label of each digit. A blank keeps 0.
    labels: V,
    layout: Layout<V>,
    /// The lines taken, with five bits for each. The last is being read.
    order: u64,
    /// The same lines, a bit for each.
    taken: u32,
}

impl<V> Path<V> {
    #[inline(always)]
    fn taking(mut self, line: usize) -> Self {
        self.taken |= 1 << line;
        self.order = self.order << 5 | line as u64;
        self
    }

    #[inline(always)]
    fn line(&self) -> usize {
        self.order as usize & 0x1F
    }
}

/// For boxes of `HEIGHT` rows and `WIDTH` columns.
pub(super) struct Search<V, const HEIGHT: usize, const WIDTH: usize> {
    /// The rows, and then the columns, which are the rows of the transposed board.
    lines: [Bytes; 2 * LARGEST],
    /// For each line, the earlier ones of its band that are equal to it. They are taken first.
    twins: [u32; 2 * LARGEST],
    start: Path<V>,
    /// The paths whose line reads as `least`.
    paths: Vec<Path<V>>,
    least: Reading,
}

impl<V: Vector, const HEIGHT: usize, const WIDTH: usize> Search<V, HEIGHT, WIDTH> {
    const SIZE: usize = HEIGHT * WIDTH;
    const LINES: usize = if HEIGHT == WIDTH { 2 } else { 1 } * Self::SIZE;

    #[inline(always)]
    pub fn least(kind: V, values: &[u8]) -> Symmetry {
        let mut search = Self::new(kind, values);
        search.offer_lines(search.start, (1 << Self::LINES) - 1);
        search.finish()
    }

    #[inline(always)]
    fn new(kind: V, values: &[u8]) -> Self {
        let lines = lines_of::<HEIGHT, WIDTH>(values);
        let mut twins = [0; 2 * LARGEST];
        for line in 0..Self::LINES {
            for earlier in line / HEIGHT * HEIGHT..line {
                twins[line] |= u32::from(lines[earlier] == lines[line]) << earlier;
            }
        }
        let start = Path {
            labels: kind.with(array::from_fn(|digit| u8::from(digit > 0) * UNLABELLED)),
            layout: Layout::free(kind, HEIGHT, WIDTH),
            order: 0,
            taken: 0,
        };
        Self {
            lines,
            twins,
            start,
            paths: Vec::with_capacity(20),
            least: Reading::HIGHEST,
        }
    }

    /// Follows the paths, which have taken one row, to their end.
    #[inline(always)]
    fn finish(mut self) -> Symmetry {
        let (mut rows, mut labels) = (1, 0);
        let mut earlier = Vec::with_capacity(self.paths.capacity());
        while rows < Self::SIZE || self.least.needs_label() {
            mem::swap(&mut earlier, &mut self.paths);
            let reading = mem::replace(&mut self.least, Reading::HIGHEST);
            if reading.needs_label() {
                labels += 1;
                for &path in &earlier {
                    self.offer_labels(path, reading, labels);
                }
            } else {
                for &path in &earlier {
                    self.offer_rows(path, rows);
                }
                rows += 1;
            }
        }
        let mut path = self.paths[0];
        path.layout.settle(self.read(&path));
        let mut rows = [0; LARGEST];
        for (at, row) in rows[..Self::SIZE].iter_mut().rev().enumerate() {
            *row = (path.order >> (5 * at) & 0x1F) as u8 % Self::SIZE as u8;
        }
        Symmetry {
            transposes: path.line() >= Self::SIZE,
            rows,
            columns: path.layout.order(HEIGHT, WIDTH),
            labels: path.labels.bytes(),
        }
    }

    /// Offers `label` to each digit that may be the first unlabelled one of `reading`.
    #[inline(always)]
    fn offer_labels(&mut self, path: Path<V>, reading: Reading, label: u8) {
        let slots = members(path.layout.first_unlabelled(self.read(&path), reading));
        let line = &self.lines[path.line()];
        let digits = slots.fold(0, |digits, slot| digits | 1 << line[slot]);
        for digit in members(digits) {
            let labels = path.labels.set(digit as u8, label);
            self.offer(Path { labels, ..path });
        }
    }

    /// After so many `rows`, offers the rest of the band, or the start of any other.
    #[inline(always)]
    fn offer_rows(&mut self, mut path: Path<V>, rows: usize) {
        path.layout.settle(self.read(&path));
        let block = |span: usize| ((1 << span) - 1) << (path.line() / span * span);
        let lines = if rows.is_multiple_of(HEIGHT) {
            block(Self::SIZE)
        } else {
            block(HEIGHT)
        };
        self.offer_lines(path, lines & !path.taken);
    }

    #[inline(always)]
    fn offer_lines(&mut self, path: Path<V>, lines: u32) {
        for line in members(lines) {
            if self.twins[line] & lines == 0 {
                self.offer(path.taking(line));
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, path: Path<V>) {
        let reading = path.layout.least(self.read(&path));
        // Which way the comparisons go cannot be foreseen, so there is no branch on them.
        self.paths
            .truncate(self.paths.len() * usize::from(reading >= self.least));
        self.paths.push(path);
        self.paths
            .truncate(self.paths.len() - usize::from(reading > self.least));
        self.least = self.least.min(reading);
    }

    /// The labels in the line that `path` has come to.
    #[inline(always)]
    fn read(&self, path: &Path<V>) -> V {
        path.labels.pick(path.labels.with(self.lines[path.line()]))
    }
}
