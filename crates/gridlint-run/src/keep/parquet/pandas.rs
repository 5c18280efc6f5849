//! The JSON in which pandas describes a frame: its index, and the types of its columns.

use serde_json::{Map, Value, json};

use super::added::{Added, Values};

/// The key of the note that holds it.
pub(super) const KEY: &str = "pandas";

pub(super) struct Frame(Map<String, Value>);

impl Frame {
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().map(Self)
    }

    /// A column for its index, if that is a range, and so is stored in none.
    ///
    /// A range that is not of the file's `rows` labels none of them, as in a partition, which has
    /// that of the whole frame. Then they are numbered on from the `earlier_rows` of other files,
    /// as pandas does when it reads them together.
    pub fn index(
        &self,
        rows: i64,
        earlier_rows: i64,
        is_taken: impl Fn(&str) -> bool,
    ) -> Option<Added> {
        let range = self.range()?;
        let (start, step) = start_and_step(range, rows).unwrap_or((earlier_rows, 1));
        let own_name = range["name"].as_str().map(str::to_owned);
        let stand_ins = (0..).map(|level| format!("__index_level_{level}__"));
        let mut names = own_name.into_iter().chain(stand_ins);
        Some(Added {
            name: names.find(|name| !is_taken(name))?,
            values: Values::Labels { start, step },
        })
    }

    /// Whether the column with this name is a category.
    pub fn is_category(&self, name: &str) -> bool {
        (self.list("columns").iter())
            .any(|column| is_named(column, name) && column["pandas_type"] == "categorical")
    }

    /// The JSON for the frame with these columns too.
    pub fn with(&self, added: &[Added]) -> String {
        let (mut frame, mut columns) = (self.0.clone(), self.list("columns").to_vec());
        for column in added {
            // A partition key may be described already, with a type that its folder has not kept.
            let old = columns.iter().position(|old| is_named(old, &column.name));
            let old = old.map(|at| columns.remove(at));
            let mut label = old.map_or_else(|| json!(column.name), |old| old["name"].clone());
            if let Some(range) = self.range().filter(|_| column.is_index()) {
                label = range["name"].clone();
                frame.insert("index_columns".into(), json!([column.name]));
            }
            let (pandas_type, numpy_type) = match column.is_text() {
                true => ("unicode", "object"),
                false => ("int64", "int64"),
            };
            columns.push(json!({
                "name": label,
                "field_name": column.name,
                "pandas_type": pandas_type,
                "numpy_type": numpy_type,
                "metadata": null,
            }));
        }
        frame.insert("columns".into(), columns.into());
        Value::Object(frame).to_string()
    }

    fn range(&self) -> Option<&Value> {
        match self.list("index_columns") {
            [only] if only["kind"] == "range" => Some(only),
            _ => None,
        }
    }

    fn list(&self, key: &str) -> &[Value] {
        (self.0.get(key).and_then(Value::as_array)).map_or(&[], Vec::as_slice)
    }
}

fn is_named(column: &Value, name: &str) -> bool {
    column["field_name"] == name
}

/// Those of a range, if it has a label for each of so many `rows` and no more.
fn start_and_step(range: &Value, rows: i64) -> Option<(i64, i64)> {
    let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
    let (start, stop, step) = (start?, stop?, step.filter(|&step| step != 0)?);
    let span = if start.cmp(&stop) == 0.cmp(&step) {
        start.abs_diff(stop)
    } else {
        0
    };
    (u64::try_from(rows) == Ok(span.div_ceil(step.unsigned_abs()))).then_some((start, step))
}
