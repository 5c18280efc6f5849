//! The list of cages, which also holds extra regions, indexers and the puzzle's metadata.

use gridlint::Cell;
use gridlint::Constraint::{self, *};
use serde_json::{Map, Value as Json};

use super::drawing;
use super::frame::{Frame, positions};
use crate::puzzle::draft::Draft;
use crate::puzzle::json::{Reading, is_unknown, is_unset, list, number};

/// Adds those that have cells. The others are returned as metadata.
pub(super) fn add_all(
    cages: &Json,
    frame: &Frame,
    draft: &mut Draft<'_>,
) -> Reading<Map<String, Json>> {
    let mut metadata = Map::new();
    for cage in if is_unset(cages) { &[] } else { list(cages)? } {
        if !is_unset(&cage["cells"]) {
            add(cage, frame, draft)?;
        } else if let Some((key, text)) = cage["value"].as_str().and_then(|own| own.split_once(':'))
        {
            // Rules may come a paragraph at a time.
            let before = metadata
                .get(key.trim())
                .and_then(Json::as_str)
                .filter(|_| key == "rules");
            let text = before.map_or_else(
                || text.trim().to_owned(),
                |before| format!("{before}\n{}", text.trim()),
            );
            metadata.insert(key.trim().into(), text.into());
        }
    }
    Ok(metadata)
}

fn add(cage: &Json, frame: &Frame, draft: &mut Draft<'_>) -> Reading<()> {
    // It has none if some are off the board.
    let cells = positions(&cage["cells"])
        .ok()
        .and_then(|own| frame.cells(&own));
    let only_draw = |draft: &mut Draft<'_>| {
        draft.add_unchecked_json("cages", cage);
        draft.appearance.drawing.add([drawing::cage(cage, frame)]);
    };
    let style = cage["style"].as_str().unwrap_or_default();
    let indexer: Option<fn(Cell) -> Constraint> = match style {
        "fpRowIndexer" => Some(RowIndexer),
        "fpColumnIndexer" => Some(ColumnIndexer),
        "fpBoxIndexer" => Some(BoxIndexer),
        _ => None,
    };
    match (cells, indexer) {
        (Some(cells), _) if style == "extraregion" || cage["type"] == "disjoint" => {
            draft.add([ExtraRegion(cells)])
        }
        (Some(cells), Some(indexer)) => draft.add(cells.into_iter().map(indexer)),
        (Some(cells), _) if cage["unique"] == true => {
            let label = [&cage["sum"], &cage["value"]]
                .into_iter()
                .find(|own| !is_unset(own) && !is_unknown(own));
            let sum = label.map(number);
            // A label such as `<10` is a rule that only prose explains.
            if let Some(Err(_)) = sum {
                only_draw(draft);
            }
            draft.add([Cage(cells, sum.and_then(Result::ok).filter(|&sum| sum > 0))])
        }
        _ if cage["hidden"] == true || (cage["unique"] == false && is_unset(&cage["value"])) => {
            Ok(())
        }
        _ => {
            only_draw(draft);
            Ok(())
        }
    }
}
