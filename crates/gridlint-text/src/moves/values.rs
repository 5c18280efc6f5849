//! The moves of tool calls and of lists.

use super::mentions::{KEYS, compact};
use super::turn::{Commitment, ShownGrid, Turn};
use super::written::{Moves, Symbol, WrittenMove, number};
use crate::{Field, Found, Notation, Value, classify};

/// What leads from a message to its calls, in the shapes of the APIs.
const TO_CALLS: [&str; 7] = [
    "tool_calls",
    "function",
    "function_call",
    "functionCall",
    "toolUse",
    "content",
    "parts",
];
/// What holds the arguments of a call, and the moves among those.
const TO_MOVES: [&str; 7] = [
    "arguments",
    "args",
    "input",
    "parameters",
    "moves",
    "move",
    "action",
];

impl Turn {
    /// A message or the parts of one, which say this `text`. Its calls outrank that.
    pub fn of_message(message: &Value<'_>, text: &[u8]) -> Self {
        let (said, moves) = (Self::of_text(text), calls_in(message));
        match moves.is_empty() {
            true => said,
            false => Self {
                moves,
                commitment: Commitment::Marked,
                is_loose: false,
                ..said
            },
        }
    }

    pub fn has_calls(message: &Value<'_>) -> bool {
        !calls_in(message).is_empty()
    }
}

impl Moves {
    /// The game that a list is, if most of its items are one move each and it is no board.
    pub fn of_list(list: &Value<'_>, notation: &Notation) -> Option<Self> {
        let Value::List(items) = list else {
            return None;
        };
        let (mut moves, mut others) = (Self::default(), 0);
        for Field { value, .. } in items {
            let turn = turn_of(value);
            let is_step = turn.moves.len() == 1 && turn.commitment > Commitment::Passing;
            others += usize::from(!is_step);
            if 2 * others > items.len() || turn.grid(notation) != ShownGrid::None {
                return None;
            }
            moves.add_turn(&turn.moves);
        }
        // The cells of a board may say where they are, as moves do.
        let has_objects = matches!(items.first()?.value, Value::Object(_));
        let is_grid = |found: &Found| found.is_board() || (has_objects && found.is_meant());
        (!classify(list, notation).iter().any(is_grid)).then_some(moves)
    }

    /// Those of one turn: a text, a move, a list of moves, or something with calls in it.
    pub fn of_turn(turn: &Value<'_>) -> Self {
        match turn {
            Value::Text(_) => turn_of(turn),
            _ => Turn {
                moves: moves_in(turn),
                ..Turn::default()
            },
        }
        .into_moves()
    }
}

fn calls_in(value: &Value<'_>) -> Vec<WrittenMove> {
    let within = |member: &Field<'_>| match &*member.name {
        name if TO_MOVES.contains(&name) => moves_in(&member.value),
        name if TO_CALLS.contains(&name) || matches!(value, Value::List(_)) => {
            calls_in(&member.value)
        }
        _ => Vec::new(),
    };
    value
        .members()
        .unwrap_or_default()
        .iter()
        .flat_map(within)
        .collect()
}

/// Those of the arguments of a call, which may be the text of their JSON.
fn moves_in(arguments: &Value<'_>) -> Vec<WrittenMove> {
    match (one_move(arguments), arguments) {
        (Some(written), _) => vec![written],
        (None, Value::List(items)) => items
            .iter()
            .flat_map(|item| moves_in(&item.value))
            .collect(),
        (None, Value::Text(text)) => match serde_json::from_slice::<serde_json::Value>(text) {
            Ok(json) if json.is_object() || json.is_array() => moves_in(&Value::of_json(&json)),
            _ => turn_of(arguments).moves,
        },
        (None, _) => calls_in(arguments),
    }
}

fn turn_of(item: &Value<'_>) -> Turn {
    let written = match item {
        Value::Text(text) if compact(text).is_none() => return Turn::of_text(text),
        Value::Text(text) => compact(text),
        _ => one_move(item),
    };
    // A step of a trajectory has its action beside what was observed.
    let action = || {
        let mut members = item.members()?.iter();
        members.find(|member| ["action", "move"].contains(&&*member.name))
    };
    match written.is_none().then(action).flatten() {
        Some(action) => turn_of(&action.value),
        None => Turn {
            moves: Vec::from_iter(written),
            commitment: Commitment::Marked,
            ..Turn::default()
        },
    }
}

/// A triple, or an object with a digit and either a row and a column or the name of a `cell`.
fn one_move(value: &Value<'_>) -> Option<WrittenMove> {
    let whole = |value: &Value<'_>| match value {
        Value::Number(own) => (own.fract() == 0.0).then_some(*own as i32),
        _ => number(value.bytes()?),
    };
    let symbol = |value: &Value<'_>| {
        whole(value).map_or_else(
            || value.bytes().map_or(Symbol::STRAY, Symbol::of),
            Symbol::Number,
        )
    };
    let members = value.members()?;
    if let (Value::List(_), [row, column, digit]) = (value, members) {
        return Some(WrittenMove(
            whole(&row.value)?,
            whole(&column.value)?,
            symbol(&digit.value),
        ));
    }
    // A table gives every row all the members that any row has, so a null is no member.
    let named = |keys: &[&str]| {
        let is_named =
            |member: &&Field<'_>| keys.iter().any(|key| member.name.eq_ignore_ascii_case(key));
        let values = members.iter().filter(is_named).map(|member| &member.value);
        values.into_iter().find(|value| **value != Value::Null)
    };
    let digit = symbol(named(KEYS[2])?);
    let (row, column) = match named(&["cell"]) {
        Some(Value::List(pair)) if pair.len() == 2 => {
            (whole(&pair[0].value)?, whole(&pair[1].value)?)
        }
        Some(Value::Text(name)) => cell_named(name)?,
        _ => (whole(named(KEYS[0])?)?, whole(named(KEYS[1])?)?),
    };
    Some(WrittenMove(row, column, digit))
}

fn cell_named(name: &[u8]) -> Option<(i32, i32)> {
    let [b'r' | b'R', numbers @ ..] = name else {
        return None;
    };
    let at = memchr::memchr2(b'c', b'C', numbers)?;
    number(&numbers[..at]).zip(number(&numbers[at + 1..]))
}
