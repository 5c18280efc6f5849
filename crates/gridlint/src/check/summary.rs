use super::Status;

/// Totals over many boards. [`Checker::summary`](crate::Checker::summary) starts one.
///
/// ```
/// use gridlint::{Checker, Status};
///
/// let mut summary = Checker::new().summary();
/// summary.add(&[Status::Valid, Status::Conflict, Status::Valid]);
/// assert_eq!((summary.boards(), summary.valid, summary.invalid), (3, 2, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckSummary {
    /// Boards that are all that is required.
    pub valid: u64,
    /// Boards that break a rule or a requirement.
    pub invalid: u64,
    /// Records that could not be read as boards.
    pub malformed: u64,
    /// Boards whose search reached its work limit, or that turn on a rule which is not checked.
    pub undecided: u64,
    pub(crate) has_searched: bool,
}

impl CheckSummary {
    pub(super) fn new(has_searched: bool) -> Self {
        Self {
            valid: 0,
            invalid: 0,
            malformed: 0,
            undecided: 0,
            has_searched,
        }
    }

    /// Counts more boards.
    pub fn add(&mut self, statuses: &[Status]) {
        let count = |wanted: Status| {
            // Counting in bytes, a few at a time, vectorises well.
            let in_chunk = |chunk: &[Status]| {
                let ones = chunk.iter().map(|&status| u8::from(status == wanted));
                u64::from(ones.fold(0, u8::wrapping_add))
            };
            statuses.chunks(128).map(in_chunk).sum::<u64>()
        };
        let [valid, malformed, undecided] =
            [Status::Valid, Status::Malformed, Status::Undecided].map(count);
        self.valid += valid;
        self.invalid += statuses.len() as u64 - valid - malformed - undecided;
        self.malformed += malformed;
        self.undecided += undecided;
    }

    /// Counts all the boards of another summary, such as one made on another thread.
    pub fn merge(&mut self, other: &Self) {
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.malformed += other.malformed;
        self.undecided += other.undecided;
        self.has_searched |= other.has_searched;
    }

    /// The sum of the four counts.
    pub fn boards(&self) -> u64 {
        self.valid + self.invalid + self.malformed + self.undecided
    }
}
