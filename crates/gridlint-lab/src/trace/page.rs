//! Joins the files under `page/` and the recorded frames into one HTML file.

use super::Recording;

const TEMPLATE: &str = include_str!("../../page/index.html");
const SETTINGS: &str = include_str!("../../page/settings.html");
const VIEW: &str = include_str!("../../page/view.html");

const STYLES: [&str; 6] = [
    include_str!("../../page/style/theme.css"),
    include_str!("../../page/style/layout.css"),
    include_str!("../../page/style/controls.css"),
    include_str!("../../page/style/board.css"),
    include_str!("../../page/style/bits.css"),
    include_str!("../../page/style/code.css"),
];

/// Each comes after those that it imports. They share one scope, so their top-level names differ.
const MODULES: [&str; 19] = [
    include_str!("../../page/script/dom.js"),
    include_str!("../../page/script/storage.js"),
    include_str!("../../page/script/recording.js"),
    include_str!("../../page/script/english.js"),
    include_str!("../../page/script/chinese.js"),
    include_str!("../../page/script/address.js"),
    include_str!("../../page/script/language.js"),
    include_str!("../../page/script/theme.js"),
    include_str!("../../page/script/state.js"),
    include_str!("../../page/script/bits.js"),
    include_str!("../../page/script/table.js"),
    include_str!("../../page/script/board.js"),
    include_str!("../../page/script/working.js"),
    include_str!("../../page/script/code.js"),
    include_str!("../../page/script/story.js"),
    include_str!("../../page/script/player.js"),
    include_str!("../../page/script/surround.js"),
    include_str!("../../page/script/view.js"),
    include_str!("../../page/script/main.js"),
];

/// A web page that plays `recording`, and needs no other file.
pub fn page(recording: &Recording<'_>) -> String {
    let style = format!("<style>\n{}</style>", STYLES.join("\n"));
    let script = MODULES.map(without_imports).join("\n");
    let script = format!("<script type=\"module\">\n{script}</script>");
    TEMPLATE
        .replacen("<!-- settings -->", SETTINGS, 1)
        .replacen("<!-- view -->", VIEW, 1)
        .replacen("<!-- style -->", &style, 1)
        .replacen("<!-- script -->", &script, 1)
        .replacen("<!-- recording -->", &element_of(recording), 1)
}

fn element_of(recording: &Recording<'_>) -> String {
    let json = serde_json::to_string(recording).expect("a recording is only text and numbers");
    // Only `<` can end a script element, and JSON has it only in strings, where it may be escaped.
    let json = json.replace('<', r"\u003c");
    format!("<script id=\"recording\" type=\"application/json\">{json}</script>")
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
    use crate::trace::{Origin, Scene, Trace, example};

    fn page_of(label: &str, board: &Board) -> String {
        let trace = Trace::record(board).unwrap();
        let scene = Scene::new(Origin::File(label.into()), &trace, |digit| {
            digit.to_string()
        });
        page(&Recording::new(vec![scene], false).unwrap())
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
        assert_eq!(scene_in(&page)["origin"]["file"], label);
        assert!(!page.contains("<img"));
    }

    #[test]
    fn there_is_no_page_without_a_trace() {
        assert!(Recording::new(Vec::new(), false).is_none());
    }

    #[test]
    fn imports_of_one_line_or_several_are_dropped() {
        let module =
            "// A.\nimport { b } from \"./b.js\";\nimport {\n  c,\n} from \"./c.js\";\nb(c);\n";
        assert_eq!(without_imports(module), "// A.\nb(c);\n");
    }
}
