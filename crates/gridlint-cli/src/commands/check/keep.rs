use gridlint::Status;
use gridlint_read::Batch;

use crate::keep::Kept;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Keep {
    /// Records in which every board is valid
    Valid,
    /// Records in which some board is invalid
    Invalid,
}

impl Keep {
    pub fn choose(self, batch: &Batch<'_>, statuses: &[Status]) -> Kept {
        Kept::of(batch, |record| match self {
            Self::Valid => statuses[record]
                .iter()
                .all(|&status| status == Status::Valid),
            Self::Invalid => statuses[record].iter().any(|status| status.is_invalid()),
        })
    }
}
