//! What may stop a search early. These are public only so that they can stand in signatures.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unwatched;

pub trait Watch {
    fn goes_on(&self) -> bool;
}

impl Watch for Unwatched {
    fn goes_on(&self) -> bool {
        true
    }
}

impl<F: Fn() -> bool> Watch for F {
    fn goes_on(&self) -> bool {
        self()
    }
}
