//! A string or an array, as the reader takes it.

use gridlint_text::{Field, Value};
use wasm_bindgen::prelude::*;

/// The script has made sure that there are only arrays, strings, finite numbers and nulls.
pub fn value_of(value: JsValue) -> Value<'static> {
    if let Some(text) = value.as_string() {
        Value::Text(text.into_bytes().into())
    } else if let Some(number) = value.as_f64() {
        Value::Number(number)
    } else if value.is_null() {
        Value::Null
    } else {
        let items = items_of(value).into_iter();
        Value::List(items.map(|item| value_of(item).named("", 0)).collect())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Array, js_name = from)]
    fn items_of(array: JsValue) -> Vec<JsValue>;
}

pub fn has_number(value: &Value<'_>) -> bool {
    match value.members() {
        Some(items) => items.iter().any(|item| has_number(&item.value)),
        None => matches!(value, Value::Number(_)),
    }
}

/// The size of an array that is square. Unlike a line of a file, it cannot have been cut short.
pub fn side_of(value: &Value<'_>) -> Option<usize> {
    let items = value.members()?;
    let width = |item: &Field<'_>| match &item.value {
        Value::List(cells) => cells.len(),
        Value::Text(text) if text.len() > 2 => text.len(),
        _ => 1,
    };
    let are_all = |wanted: usize| items.iter().all(|item| width(item) == wanted);
    let (count, root) = (items.len(), items.len().isqrt());
    let side = if are_all(1) && root * root == count {
        root
    } else {
        are_all(count).then_some(count)?
    };
    (4..=25).contains(&side).then_some(side)
}
