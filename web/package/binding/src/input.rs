//! The board in a string or an array, and the names of options. Both entries of the package have this file.

use gridlint::{Board, Digit, Error, Rules};
use gridlint_text::{Field, Message, Notation, Setting, StringReader, Value};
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

/// The one board of a value, under the rules that `rules_for` gives its size.
pub fn board_in(
    value: &Value<'_>,
    mut notation: Notation,
    rules_for: impl FnOnce(usize) -> Result<Rules, Error>,
) -> Result<Board, Message> {
    if has_number(value) {
        if notation
            .symbols
            .as_ref()
            .is_some_and(|symbols| symbols.size().is_some())
        {
            let why = Message::default().advising(
                "",
                [Setting::Symbols(None)],
                " is for strings, but the board has numbers",
            );
            return Err(why.advising("", [Setting::Offset(None)], " shifts those"));
        }
        // Numbers count from 1, so strings beside them must not be guessed to count from 0.
        notation.symbols = "decimal".parse().ok();
    }
    notation.size = notation.size.or(side_of(value));
    StringReader::read_alone(value, &notation, rules_for).map_err(|flaw| flaw.message())
}

/// Those of the cell with this name.
pub fn candidates(board: &Board, cell: &str) -> Result<Vec<Digit>, Error> {
    let cell = cell.parse()?;
    board.clone().set(cell, None)?;
    Ok(board.candidates(cell).into_iter().collect())
}

/// The options that every function has.
pub fn option(setting: &Setting) -> Option<String> {
    Some(match setting {
        Setting::Symbols(Some(symbols)) => format!("symbols: \"{symbols}\""),
        Setting::Symbols(None) => "the option symbols".into(),
        Setting::Offset(Some(offset)) => format!("offset: {offset}"),
        Setting::Offset(None) => "the option offset".into(),
        Setting::Box(Some((rows, columns))) => format!("box: [{rows}, {columns}]"),
        Setting::Box(None) => "box".into(),
        Setting::Regions => "regions".into(),
        _ => return None,
    })
}

fn has_number(value: &Value<'_>) -> bool {
    match value.members() {
        Some(items) => items.iter().any(|item| has_number(&item.value)),
        None => matches!(value, Value::Number(_)),
    }
}

/// The size of an array that is square. Unlike a line of a file, it cannot have been cut short.
fn side_of(value: &Value<'_>) -> Option<usize> {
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
