//! No process or file outlives a run. [`Desk`] checks the files in every test.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::{Desk, bitmask_after};

/// Starts a child, and a grandchild that leaves both its parent and its session.
const BREED: &str = "sleep 600 & echo $! >> pids; (setsid sleep 600 & echo $! >> pids); \
                     echo $$ >> pids; touch \"$TMPDIR/litter\" started";

fn assert_all_dead(desk: &Desk) {
    let pids = fs::read_to_string(desk.0.path().join("pids")).unwrap();
    assert!(pids.lines().count() >= 3);
    for pid in pids.lines() {
        assert!(!Path::new("/proc").join(pid).exists(), "{pid} lives");
    }
}

#[test]
fn children_die_with_the_solution() {
    for (ending, reason) in [("exit", "early_exit"), ("wait", "timeout")] {
        let desk = Desk::new();
        let record = desk.verdict(&["--command", &format!("{BREED}; {ending}")]);
        assert_eq!(record["reason"], reason);
        assert_all_dead(&desk);
    }
}

#[test]
fn a_signal_ends_the_judge_only_after_it_has_cleaned_up() {
    for signal in [1, 2, 15] {
        let desk = Desk::new();
        let mut command =
            desk.command(&["--timeout", "600", "--command", &format!("{BREED}; wait")]);
        let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
        while !desk.0.path().join("started").exists() {
            assert_eq!(judge.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        let kill = format!("kill -{signal} {}", judge.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(judge.wait().unwrap().signal(), Some(signal));
        assert_all_dead(&desk);
        desk.assert_tidy();
    }
}

#[test]
#[ignore = "needs python3"]
fn a_memory_hog_is_stopped() {
    let hog = bitmask_after("hoard = [b'x' * 2**26 for _ in range(40)]\ntime.sleep(600)");
    let record = Desk::new()
        .with("a.py", hog)
        .verdict(&["a.py", "--timeout", "60"]);
    assert_eq!(record["reason"], "out_of_memory");
}
