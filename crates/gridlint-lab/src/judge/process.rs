//! A watched process: reading from it never blocks for long, and it dies when it is dropped.

use std::io::{self, PipeReader, Read};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Error;
use super::family::Family;
use super::transcript::Transcript;

/// How often the process is looked at.
const TICK: Duration = Duration::from_millis(50);

/// How long the output of a dying process is waited for.
const GRACE: Duration = Duration::from_secs(2);

pub const MEMORY_LIMIT: u64 = 2 << 30;

/// Where standard error goes.
#[derive(Clone, Copy)]
pub enum Stderr {
    /// Into standard output, in the order written.
    Merged,
    Apart,
}

pub enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// Nothing happened for a moment.
    Idle,
    OutOfMemory,
    /// The process has ended, and all its output is read.
    Ended(ExitStatus),
}

pub struct Process<'a> {
    family: Family,
    output: Receiver<Event>,
    interrupt: &'a AtomicBool,
    /// How it ended, and at what age. Set once the whole family is dead.
    death: Option<(ExitStatus, Duration)>,
    age: Duration,
    aged_at: Instant,
    next_look: Duration,
}

impl<'a> Process<'a> {
    /// Takes the command, because it holds the pipes open for as long as it lives.
    pub fn spawn(
        mut command: Command,
        stderr: Stderr,
        interrupt: &'a AtomicBool,
    ) -> io::Result<Self> {
        // The bound makes a process that floods its output wait for the judge.
        let (sender, output) = mpsc::sync_channel(64);
        let (reader, writer) = io::pipe()?;
        forward(reader, Event::Stdout, sender.clone())?;
        match stderr {
            Stderr::Merged => command.stderr(writer.try_clone()?),
            Stderr::Apart => {
                let (reader, writer) = io::pipe()?;
                forward(reader, Event::Stderr, sender)?;
                command.stderr(writer)
            }
        };
        Ok(Self {
            family: Family::spawn(command.stdout(writer))?,
            output,
            interrupt,
            death: None,
            age: Duration::ZERO,
            aged_at: Instant::now(),
            next_look: TICK,
        })
    }

    /// The time for which the process has been watched. A spell in which the judge itself was
    /// suspended is not held against it.
    pub fn age(&self) -> Duration {
        self.age
    }

    pub fn next_event(&mut self) -> Result<Event, Error> {
        let received = self.output.recv_timeout(TICK);
        let now = Instant::now();
        self.age += (now - self.aged_at).min(2 * TICK);
        self.aged_at = now;
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        let closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        if let Some((status, age)) = self.death {
            // A survivor out of reach may hold the pipe open for ever.
            let over = closed || self.age > age + GRACE;
            return Ok(received.unwrap_or(if over {
                Event::Ended(status)
            } else {
                Event::Idle
            }));
        }
        if self.age >= self.next_look {
            self.next_look = self.age + TICK;
            if self.family.memory() > MEMORY_LIMIT {
                return Ok(Event::OutOfMemory);
            }
        } else if !closed {
            return Ok(received.unwrap_or(Event::Idle));
        }
        if self.family.head.try_wait()?.is_some() {
            self.kill()?;
        } else if closed {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(received.unwrap_or(Event::Idle))
    }

    /// What the process prints when it is asked to quit. Many runtimes print their stacks.
    pub fn last_words(&mut self) -> Result<String, Error> {
        let mut words = Transcript::default();
        if self.death.is_none() && self.family.ask_to_quit() {
            let deadline = self.age + GRACE;
            while self.age < deadline {
                match self.next_event()? {
                    Event::Stdout(bytes) | Event::Stderr(bytes) => words.push(&bytes),
                    // Java carries on afterwards, so its end is not worth waiting for.
                    Event::Idle if !words.text().contains("solution.") => {}
                    _ => break,
                }
            }
        }
        Ok(words.text())
    }

    /// Ends the process and all that it started. What they wrote can still be read.
    pub fn kill(&mut self) -> io::Result<()> {
        if self.death.is_none() {
            self.family.kill();
            self.death = Some((self.family.head.wait()?, self.age));
        }
        Ok(())
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // The only error is that there is no process left to wait for.
        let _ = self.kill();
    }
}

/// Turns what comes down a pipe into events, until either end is closed.
fn forward(
    mut pipe: PipeReader,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    thread::Builder::new().spawn(move || {
        loop {
            match pipe.read(&mut buffer) {
                Ok(count @ 1..) if sender.send(event(buffer[..count].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    Ok(())
}
