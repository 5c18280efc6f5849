//! Joins the files under `page/` and the recorded frames into one HTML file.

use serde::Serialize;

use super::Trace;
use super::listing::{Listing, listings};
use super::scene::Scene;

const TEMPLATE: &str = include_str!("../../page/index.html");

const STYLES: [&str; 6] = [
    include_str!("../../page/style/theme.css"),
    include_str!("../../page/style/layout.css"),
    include_str!("../../page/style/controls.css"),
    include_str!("../../page/style/board.css"),
    include_str!("../../page/style/bits.css"),
    include_str!("../../page/style/code.css"),
];

/// Each comes after those that it imports. They share one scope, so their top-level names differ.
const MODULES: [&str; 14] = [
    include_str!("../../page/script/dom.js"),
    include_str!("../../page/script/recording.js"),
    include_str!("../../page/script/english.js"),
    include_str!("../../page/script/chinese.js"),
    include_str!("../../page/script/state.js"),
    include_str!("../../page/script/address.js"),
    include_str!("../../page/script/bits.js"),
    include_str!("../../page/script/board.js"),
    include_str!("../../page/script/working.js"),
    include_str!("../../page/script/code.js"),
    include_str!("../../page/script/story.js"),
    include_str!("../../page/script/player.js"),
    include_str!("../../page/script/settings.js"),
    include_str!("../../page/script/main.js"),
];

/// A web page that plays `traces`, and needs no other file.
///
/// Each trace comes with a label that says where its board is from. With `more`, the page tells its
/// reader that the input had further boards. There is no page without a trace.
pub fn page(traces: &[(String, Trace)], more: bool) -> Option<String> {
    if traces.is_empty() {
        return None;
    }
    let scenes = traces.iter().map(|(label, trace)| Scene::new(label, trace));
    let recording = Recording {
        scenes: scenes.collect(),
        more,
        listings: &listings(),
    };
    let style = format!("<style>\n{}</style>", STYLES.join("\n"));
    let script = MODULES.map(without_imports).join("\n");
    let script = format!("<script type=\"module\">\n{script}</script>");
    let page = TEMPLATE
        .replacen("<!-- style -->", &style, 1)
        .replacen("<!-- script -->", &script, 1)
        .replacen("<!-- recording -->", &recording.element(), 1);
    Some(page)
}

#[derive(Serialize)]
struct Recording<'a> {
    scenes: Vec<Scene<'a>>,
    more: bool,
    listings: &'a [Listing],
}

impl Recording<'_> {
    fn element(&self) -> String {
        let json = serde_json::to_string(self).expect("a recording is only text and numbers");
        // Only `<` can end a script element, and JSON has it only in strings, where it may be escaped.
        let json = json.replace('<', r"\u003c");
        format!("<script id=\"recording\" type=\"application/json\">{json}</script>")
    }
}

/// A module without its `import` statements. An inline module may keep its exports.
fn without_imports(module: &str) -> String {
    let mut in_import = false;
    let kept = module.split_inclusive('\n').filter(|line| {
        let dropped = in_import || line.starts_with("import ");
        in_import = dropped && !line.trim_end().ends_with(';');
        !dropped
    });
    kept.collect()
}

#[cfg(test)]
mod tests {
    use gridlint::{Board, Rules};
    use serde_json::{Value, json};

    use super::*;
    use crate::trace::example;

    fn page_of(label: &str, board: &Board) -> String {
        page(&[(label.to_owned(), Trace::record(board).unwrap())], false).unwrap()
    }

    /// Reads the first scene back as a browser would: up to the first end tag.
    fn scene_in(page: &str) -> Value {
        let (_, rest) = page.split_once("type=\"application/json\">").unwrap();
        let (json, _) = rest.split_once("</").unwrap();
        serde_json::from_str::<Value>(json).unwrap()["scenes"][0].take()
    }

    #[test]
    fn the_page_holds_the_frames_of_the_json() {
        let scene = scene_in(&page_of("example", &example()));
        let json = json!(Trace::record(&example()).unwrap());
        assert_eq!(scene["frames"], json["frames"]);
        assert_eq!(scene["classic"], true);
        let last_test = json!({"bit": 256, "seen": 840, "overlap": 256});
        assert_eq!(scene["tests"][8], last_test);
    }

    #[test]
    fn other_rules_are_described_and_never_called_classic() {
        let rules = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
        let jigsaw = scene_in(&page_of("", &Board::empty(&rules.with_diagonals())));
        let units = json!([["row", 1], ["column", 2], ["region", 1], ["diagonal", 1]]);
        assert_eq!(jigsaw["cells"][6], json!({"name": "r2c3", "units": units}));
        assert_eq!(jigsaw["boxShape"], Value::Null);

        let with_diagonals = Board::empty(&Rules::CLASSIC.with_diagonals());
        assert_eq!(scene_in(&page_of("", &with_diagonals))["classic"], false);
    }

    #[test]
    fn a_label_cannot_leave_its_element() {
        let label = "</script><!-- script --><img src=x>";
        let page = page_of(label, &example());
        assert_eq!(scene_in(&page)["label"], label);
        assert!(!page.contains("<img"));
    }

    #[test]
    fn there_is_no_page_without_a_trace() {
        assert_eq!(page(&[], false), None);
    }

    #[test]
    fn imports_of_one_line_or_several_are_dropped() {
        let module =
            "// A.\nimport { b } from \"./b.js\";\nimport {\n  c,\n} from \"./c.js\";\nb(c);\n";
        assert_eq!(without_imports(module), "// A.\nb(c);\n");
    }
}
