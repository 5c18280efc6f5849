//! Solving as a person does: the steps, how hard they are, and why an entry is wrong.
//!
//! Start at [`Solver::explain`](crate::Solver::explain), [`rate`](crate::Solver::rate) and
//! [`review`](crate::Solver::review).
//!
//! ```
//! use gridlint::Solver;
//!
//! let explanation = Solver::new().explain(&"2..4 .4.. 4.3. ...1".parse()?);
//! assert_eq!(explanation.steps[0].to_string(), "r2c4 is the only place for 3 in box 2.");
//! assert_eq!(explanation.rating.unwrap().value(), 1.2);
//! # Ok::<(), gridlint::Error>(())
//! ```

mod candidate;
mod chains;
mod deduction;
mod difficulty;
mod explanation;
mod grid;
mod history;
mod implied_sums;
mod layout;
mod look;
mod mark;
mod mistake;
mod path;
mod pencil_marks;
mod phrases;
mod rating;
mod reasons;
#[cfg(feature = "serde")]
mod records;
mod review;
mod sentence;
mod step;
mod technique;
mod techniques;

pub use candidate::Candidate;
pub use difficulty::Difficulty;
pub use explanation::Explanation;
pub use mistake::Mistake;
pub use pencil_marks::PencilMarks;
pub use rating::Rating;
pub use review::Review;
pub use step::Step;
pub use technique::Technique;
