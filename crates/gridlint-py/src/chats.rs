//! Chats and lists of answers among Python's objects, told by the rules that files are read by.

use gridlint_text::{Chat, Field, Habits, Value, are_several_answers};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::settings::Settings;

/// A batch log has a reply's text 9 levels down. An object that holds itself has no bottom.
const DEEPEST: usize = 32;

/// The texts of the model's replies, if this is a chat or a record that holds some.
#[pyfunction]
pub fn replies(answer: &Bound<'_, PyAny>) -> Option<Vec<String>> {
    let value = value_of(answer, 0)?;
    let mut chats = chats_in(&value);
    // The request may lie beside them, with worked examples.
    if chats.iter().any(Chat::ends_in_reply) {
        chats.retain(Chat::ends_in_reply);
    }
    let text = |chat: &Chat<'_, '_>| {
        String::from_utf8_lossy(&chat.reply().unwrap_or_default()).into_owned()
    };
    match chats.is_empty() {
        true => completions(&value),
        false => Some(chats.iter().map(text).collect()),
    }
}

/// The `text` of each of the choices that an API for plain completions gives.
fn completions(value: &Value<'_>) -> Option<Vec<String>> {
    let text = |choice: &Field<'_>| {
        let own = choice
            .value
            .members()
            .unwrap_or_default()
            .iter()
            .find(|member| member.name == "text");
        String::from_utf8_lossy(own.and_then(|own| own.value.bytes()).unwrap_or_default())
            .into_owned()
    };
    let Value::Object(members) = value else {
        return None;
    };
    members
        .iter()
        .find_map(|member| match (&*member.name, &member.value) {
            ("choices" | "outputs", Value::List(choices)) if !choices.is_empty() => {
                Some(choices.iter().map(text).collect())
            }
            (_, inner) => completions(inner),
        })
}

/// The message that poses the puzzle, if this is a chat or a record that holds one.
#[pyfunction]
pub fn prompt(puzzle: &Bound<'_, PyAny>, answer: &Bound<'_, PyAny>) -> Option<String> {
    let (value, habits) = (value_of(puzzle, 0)?, Habits::default());
    chats_in(&value).iter().find_map(|chat| {
        let awaits_reply = !chat.ends_in_reply() && value_of(answer, 0).as_ref() != Some(&value);
        let (text, _) = chat.puzzle(awaits_reply, |text| habits.find_puzzle(text))?;
        Some(String::from_utf8_lossy(&text).into_owned())
    })
}

/// Whether each item of a list is an answer, and not a row or a cell of one.
#[pyfunction]
pub fn are_several(answers: &Bound<'_, PyAny>, settings: Settings) -> PyResult<bool> {
    let notation = settings.notation(settings.rulebook.given())?;
    Ok(value_of(answers, 0).is_some_and(|value| are_several_answers(&value, &notation)))
}

/// The items of a list that is no chat are left to the caller, so that none is lost.
fn chats_in<'v, 'a>(value: &'v Value<'a>) -> Vec<Chat<'v, 'a>> {
    match value {
        Value::List(_) => Vec::from_iter(Chat::of(value)),
        _ => Chat::all_in(value),
    }
}

fn value_of(object: &Bound<'_, PyAny>, depth: usize) -> Option<Value<'static>> {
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
