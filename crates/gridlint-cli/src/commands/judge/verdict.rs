//! The words for each way to fail.

use std::time::Duration;

use gridlint_lab::judge::{Diagnosis, Failure, Fault};

pub struct Verdict {
    /// One of the few broad classes that the JSON promises.
    pub class: &'static str,
    /// The exact kind.
    pub reason: &'static str,
    pub message: String,
}

impl Verdict {
    pub fn of(failure: &Failure, timeout: Duration) -> Self {
        // More time would not make a solver right.
        let solves = matches!(failure.diagnosis, Some(Diagnosis::Solves));
        let advice = |text| if solves { "" } else { text };
        let (class, reason, message) = match &failure.fault {
            Fault::CompileError => ("compile_error", "compile_error", "cannot be run".to_owned()),
            Fault::WrongAnswer(answer) => {
                let truth = if *answer { "an invalid" } else { "a valid" };
                (
                    "wrong_answer",
                    "wrong_answer",
                    format!("answered {answer} for {truth} board"),
                )
            }
            Fault::NotBoolean(value) => (
                "wrong_answer",
                "not_boolean",
                format!("answered {value}, not true or false"),
            ),
            Fault::ExtraAnswer => {
                let message = "printed more answers than there were boards".to_owned();
                ("wrong_answer", "extra_answer", message)
            }
            Fault::Crash(status) => ("crash", "crash", format!("crashed ({status})")),
            Fault::EarlyExit => ("crash", "early_exit", "exited without an answer".to_owned()),
            Fault::OutOfMemory(limit) => (
                "crash",
                "out_of_memory",
                format!("took more than {} GiB of memory", limit >> 30),
            ),
            Fault::Timeout => {
                let advice = advice("; look for an endless loop, or raise --timeout");
                let message = format!("gave no answer in {timeout:?}{advice}");
                ("timeout", "timeout", message)
            }
            Fault::TooSlow(limit) => {
                let advice = advice("; raise --timeout to allow it");
                let message = format!("takes more than {limit:?} for the average board{advice}");
                ("timeout", "too_slow", message)
            }
            Fault::EndlessOutput => {
                let message = "kept printing and gave no answer".to_owned();
                ("timeout", "endless_output", message)
            }
        };
        Self {
            class,
            reason,
            message,
        }
    }
}
