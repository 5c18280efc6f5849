// What the site takes from the page that `gridlint trace` writes.

export * from "../../../crates/gridlint-lab/page/script/address.js";
export * from "../../../crates/gridlint-lab/page/script/dom.js";
export * from "../../../crates/gridlint-lab/page/script/language.js";
export * from "../../../crates/gridlint-lab/page/script/recording.js";
export * from "../../../crates/gridlint-lab/page/script/table.js";
export * from "../../../crates/gridlint-lab/page/script/theme.js";
export * from "../../../crates/gridlint-lab/page/script/view.js";
