//! One call from Python: its settings, what its job tells, and Ctrl-C.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use gridlint_run::{FrontEnd, Job, Level, Setting, Settings, Wording};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

/// How often the calling thread looks for a Ctrl-C.
const SIGNAL_CHECK: Duration = Duration::from_millis(100);
/// The frames from here to the user's code: a function of the package, and its check of keywords.
const STACK_LEVEL: i32 = 3;

pub struct Call {
    pub settings: Settings,
    has_files: bool,
    /// Only that thread can see signals.
    caller: ThreadId,
    checked: Mutex<Instant>,
    is_stopped: AtomicBool,
    /// What a signal's handler raised, or the first input that could not be read.
    raised: OnceLock<PyErr>,
    warnings: Mutex<Vec<String>>,
}

impl<'py> FromPyObject<'_, 'py> for Call {
    type Error = PyErr;

    /// From the `Settings` of `_settings.py`.
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self {
            settings: pythonize::depythonize(&object.getattr(intern!(object.py(), "native"))?)?,
            has_files: object
                .getattr(intern!(object.py(), "has_files"))?
                .is_truthy()?,
            caller: thread::current().id(),
            checked: Instant::now().into(),
            is_stopped: false.into(),
            raised: OnceLock::new(),
            warnings: Mutex::default(),
        })
    }
}

impl Call {
    pub fn job(&self) -> PyResult<Job<'_>> {
        Job::new(&self.settings, self).map_err(|error| self.error(error))
    }

    pub fn error(&self, error: impl Into<anyhow::Error>) -> PyErr {
        PyValueError::new_err(gridlint_run::worded(&error.into(), self.wording()))
    }

    /// Does some work without the GIL. If it `may_wait` long for other threads, this one only looks for signals.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        may_wait: bool,
        work: impl FnOnce() -> anyhow::Result<T> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| match may_wait || self.has_files {
            false => work(),
            true => thread::scope(|scope| {
                let (sender, finished) = mpsc::channel();
                thread::Builder::new().spawn_scoped(scope, move || sender.send(work()).is_ok())?;
                loop {
                    match finished.recv_timeout(SIGNAL_CHECK) {
                        Err(mpsc::RecvTimeoutError::Timeout) => _ = self.goes_on(),
                        result => return result?,
                    }
                }
            }),
        });
        if let Some(error) = self.raised.get() {
            return Err(error.clone_ref(py));
        }
        for text in lock(&self.warnings).drain(..) {
            PyErr::warn(
                py,
                &py.get_type::<PyUserWarning>(),
                &CString::new(text.replace('\0', ""))?,
                STACK_LEVEL,
            )?;
        }
        result.map_err(|error| self.error(error))
    }

    fn raise(&self, error: PyErr) {
        self.raised.get_or_init(|| error);
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

impl FrontEnd for Call {
    fn wording(&self) -> Wording {
        if self.has_files {
            keyword_for_files
        } else {
            keyword
        }
    }

    fn tell(&self, level: Level, text: String) {
        match level {
            Level::Error => self.raise(PyValueError::new_err(text)),
            // What a program holds is in its own hands, and the results show the rest.
            Level::Skipped | Level::Warning if self.has_files => lock(&self.warnings).push(text),
            _ => {}
        }
    }

    fn goes_on(&self) -> bool {
        if thread::current().id() == self.caller && lock(&self.checked).elapsed() >= SIGNAL_CHECK {
            Python::attach(|py| py.check_signals()).unwrap_or_else(|error| self.raise(error));
            *lock(&self.checked) = Instant::now();
        }
        !self.is_stopped.load(Ordering::Relaxed)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keyword(setting: &Setting) -> Option<String> {
    Some(match setting {
        Setting::Symbols(Some(symbols)) => format!("symbols={symbols:?}"),
        Setting::Symbols(None) => "symbols".into(),
        Setting::Offset(Some(offset)) => format!("offset={offset}"),
        Setting::Offset(None) => "offset".into(),
        Setting::Box(Some(shape)) => format!("box={shape:?}"),
        Setting::Box(None) => "box".into(),
        Setting::DigitAxis => "digit_axis".into(),
        Setting::Regions => "regions".into(),
        Setting::Rules => "rules".into(),
        Setting::IgnoreRule(names) => format!("ignore_rules={names:?}"),
        Setting::WorkLimit => "work_limit".into(),
        Setting::Solutions => "solutions".into(),
        Setting::Origin(origin) => format!("origin={origin}"),
        Setting::Coordinates(Some(own)) => format!("coordinates={own:?}"),
        Setting::Coordinates(None) => "coordinates".into(),
        Setting::Compare => "compare".into(),
        Setting::Score => "gridlint.score".into(),
        _ => return None,
    })
}

fn keyword_for_files(setting: &Setting) -> Option<String> {
    Some(match setting {
        Setting::Format => "format".into(),
        Setting::MixedSizes => "mixed_sizes=True".into(),
        Setting::Field => "field".into(),
        Setting::PuzzleField => "puzzle_field".into(),
        Setting::AnswerField => "answer_field".into(),
        Setting::SolutionField => "solution_field".into(),
        Setting::AgainstField => "against_field".into(),
        Setting::IdField(Some(names)) => format!("id_field={names:?}"),
        Setting::IdField(None) => "id_field".into(),
        Setting::InOrder => "in_order=True".into(),
        Setting::Inspect => "gridlint.read(path).plan".into(),
        other => return keyword(other),
    })
}
