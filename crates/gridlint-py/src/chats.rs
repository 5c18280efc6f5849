//! Chats and lists of answers among Python's objects, told by the rules that files are read by.

use gridlint::UncheckedRule;
use gridlint_text::{
    Chat, Message, Notation, Reasoning, Reply, Rulebook, Stated, Topic, Value, are_several_answers,
};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::call::Call;

/// A batch log has a reply's text 9 levels down. An object that holds itself has no bottom.
const DEEPEST: usize = 32;

/// What a record states, in a form that pickles: each rule's name and text, and the place of its reasoning.
#[derive(FromPyObject, IntoPyObject)]
pub struct HeldStated(Vec<(String, String)>, usize);

const REASONING: [Reasoning; 3] = [Reasoning::Closed, Reasoning::Working, Reasoning::Thinking];

impl HeldStated {
    fn new(stated: Stated) -> Self {
        let rules = stated.rules.into_iter().chain(stated.links);
        Self(
            rules.map(|rule| (rule.name, rule.text)).collect(),
            stated.reasoning as usize,
        )
    }

    pub fn open(&self) -> Stated {
        Stated {
            rules: self
                .0
                .iter()
                .map(|(name, text)| UncheckedRule::new(name, text))
                .collect(),
            reasoning: REASONING.get(self.1).copied().unwrap_or_default(),
            ..Stated::default()
        }
    }
}

/// The text or the moves of each reply, if this is a chat, a response or a list of moves. A request that failed has neither.
#[pyfunction]
pub fn replies<'py>(
    answer: &Bound<'py, PyAny>,
) -> PyResult<Option<Vec<Option<Bound<'py, PyAny>>>>> {
    let (py, value, usual) = (answer.py(), value_of(answer, 0), Notation::default());
    let replies = value.as_ref().and_then(|value| match value {
        // Its items are left to the caller, which also knows arrays.
        Value::List(_) => Some(vec![Reply::of("", value, &usual)?]),
        _ => Reply::all_in("", value, &usual),
    });
    let held = |reply| {
        Ok(match reply {
            Reply::Text(text) => {
                Some(PyString::new(py, &String::from_utf8_lossy(&text)).into_any())
            }
            Reply::Game(moves) => Some(pythonize::pythonize(py, &moves)?),
            Reply::Unanswered => Some(PyString::new(py, "").into_any()),
            Reply::Failed => None,
        })
    };
    replies
        .map(|all| all.into_iter().map(held).collect())
        .transpose()
}

/// The message that poses the puzzle, if that is in a chat, and what the puzzle and its answer state.
#[pyfunction]
pub fn prompt(
    puzzle: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    call: Call,
) -> PyResult<Option<(String, HeldStated)>> {
    Ok(posed(puzzle, answer, &notation(&call)?.rulebook))
}

fn notation(call: &Call) -> PyResult<Notation> {
    call.job()?.notation().map_err(|error| call.error(error))
}

fn posed(
    puzzle: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    rulebook: &Rulebook,
) -> Option<(String, HeldStated)> {
    let (value, usual) = (value_of(puzzle, 0)?, Notation::default());
    let (answer, mut stated) = (value_of(answer, 0), Stated::default());
    let chats = match value {
        Value::List(_) => Vec::from_iter(Chat::of(&value)),
        _ => Chat::all_in(&value),
    };
    let posed = chats.iter().find_map(|chat| {
        let awaits_reply = !chat.ends_in_reply() && answer.as_ref() != Some(&value);
        chat.puzzle(awaits_reply, &usual)
    });
    let text = match (posed, &value) {
        (Some((text, _)), _) => text,
        (None, Value::Text(text)) => {
            stated.note_prompt("", text, rulebook);
            text.clone()
        }
        (None, _) => return None,
    };
    for record in [Some(&value), answer.as_ref()].into_iter().flatten() {
        note_all("", record, &mut stated, rulebook);
    }
    Some((
        String::from_utf8_lossy(&text).into_owned(),
        HeldStated::new(stated),
    ))
}

/// Raises if a chat, of which only the last message is read, names a rule.
#[pyfunction]
pub fn refuse_stated(chat: &Bound<'_, PyAny>, index: usize, call: Call) -> PyResult<()> {
    let mut stated = Stated::default();
    if let Some(chat) = value_of(chat, 0) {
        note_all("", &chat, &mut stated, &notation(&call)?.rulebook);
    }
    match stated.rules.iter().chain(&stated.links).next() {
        Some(rule) => {
            let why =
                format!("board {index} is undecided: its chat may hold a rule that is not checked");
            Err(call.error(gridlint_run::ignoring(Message::new(why), &[&rule.name])))
        }
        None => Ok(()),
    }
}

fn note_all(name: &str, value: &Value<'_>, stated: &mut Stated, rulebook: &Rulebook) {
    if !stated.note_field(|| name, Topic::of(name), value, rulebook) {
        for member in value.members().unwrap_or_default() {
            let name = if member.name.is_empty() {
                name
            } else {
                &member.name
            };
            note_all(name, &member.value, stated, rulebook);
        }
    }
}

/// Whether each item of a list is an answer, and not a row or a cell of one.
#[pyfunction]
pub fn are_several(answers: &Bound<'_, PyAny>, call: Call) -> PyResult<bool> {
    let notation = notation(&call)?;
    Ok(value_of(answers, 0).is_some_and(|value| are_several_answers(&value, &notation)))
}

pub fn value_of(object: &Bound<'_, PyAny>, depth: usize) -> Option<Value<'static>> {
    let inner =
        |object: &Bound<'_, PyAny>| (depth < DEEPEST).then(|| value_of(object, depth + 1))?;
    Some(if let Ok(text) = object.cast::<PyString>() {
        Value::Text(text.to_string_lossy().into_owned().into_bytes().into())
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Value::Text(bytes.as_bytes().to_vec().into())
    } else if object.is_none() {
        Value::Null
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Value::Flag(flag.is_true())
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let items = object.try_iter().ok()?;
        Value::List(
            items
                .map(|item| Some(inner(&item.ok()?)?.named("", 0)))
                .collect::<Option<_>>()?,
        )
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        let member = |item: Bound<'_, PyAny>| {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract().ok()?;
            Some(inner(&value)?.named(key.to_string(), 0))
        };
        Value::Object(
            mapping
                .items()
                .ok()?
                .iter()
                .map(member)
                .collect::<Option<_>>()?,
        )
    } else if let Some(name) = ["tolist", "model_dump"]
        .into_iter()
        .find(|name| object.hasattr(*name).unwrap_or(false))
    {
        // An array, or a reply as an API's client gives it.
        inner(&object.call_method0(name).ok()?)?
    } else {
        let number = object
            .extract()
            .ok()
            .filter(|number: &f64| !number.is_nan());
        number.map_or(Value::Null, Value::Number)
    })
}
