//! What a sample of boards shows about the rest: their sizes, symbols and blanks.

mod habits;
mod shape;
mod signs;

pub use habits::Habits;
pub use shape::Shape;
pub use signs::{has_lost_digits, is_pencil_marks};
