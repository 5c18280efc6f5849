"""Runs import_cycles.py on small crates, each with a cycle and then without it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).with_name("import_cycles.py")
# Here `a` imports `b`, so any path from `b` to `a` closes a cycle.
PAIR = {"lib.rs": "mod a; mod b;", "a.rs": "use crate::b::B;\npub struct A;", "b.rs": ""}


def check(files: dict[str, str]) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(code, encoding="utf-8")
        command = [sys.executable, str(SCRIPT), folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, (done.stdout + done.stderr).replace(f"{folder}: ", "").strip()


class ImportCycles(unittest.TestCase):
    def assert_closes_cycle(self, files: dict[str, str], name: str, code: str) -> None:
        self.assertEqual(check(files), (0, ""))
        self.assertEqual(check(files | {name: code}), (1, "import cycle: a -> b -> a"), code)

    def test_two_files(self) -> None:
        for code in (
            "use crate::a::A;",
            "use super::{a::{self, A}};",
            "use crate::a::*;",
            "fn f() -> super::a::A {}",
            "macro_rules! m { () => { $crate::a::A } }",
            "mod inner {\n    use super::super::a::A;\n}",
            'const S: &str = r"\\"; use crate::a::A; const T: &str = "";',
            "#[cfg(test)]\nmod tests {\n}\nuse crate::a::A;",
        ):
            self.assert_closes_cycle(PAIR, "b.rs", code)

    def test_re_exports(self) -> None:
        for export, code in (
            ("a::A", "use crate::A;"),
            ("a::A as Other", "use crate::Other;"),
            ("a::*", "use crate::A;"),
            ("a::A", "use super::*; fn f(_: A) {}"),
        ):
            files = PAIR | {"lib.rs": f"mod a; mod b; pub use {export};"}
            self.assert_closes_cycle(files, "b.rs", code)

    def test_folders(self) -> None:
        files = {
            "lib.rs": "mod a; mod b;",
            "a/mod.rs": "pub mod high; pub mod low;",
            "a/high.rs": "use crate::b::low::B;",
            "a/low.rs": "pub struct A;",
            "b.rs": "pub mod high; pub mod low;",
            "b/high.rs": "",
            "b/low.rs": "pub struct B;",
        }
        self.assert_closes_cycle(files, "b/high.rs", "use crate::a::low::A;")

    def test_path_attribute(self) -> None:
        files = PAIR | {"lib.rs": 'mod a;\n#[path = "far/mod.rs"]\nmod b;', "far/mod.rs": ""}
        self.assert_closes_cycle(files, "far/mod.rs", "use crate::a::A;")

    def test_module_with_two_files(self) -> None:
        root = 'mod a;\n#[cfg_attr(not(feature = "x"), path = "other.rs")]\nmod b;'
        for name in ("b.rs", "other.rs"):
            files = PAIR | {"lib.rs": root, "other.rs": ""}
            self.assert_closes_cycle(files, name, "use crate::a::A;")

    def test_function_named_like_an_import(self) -> None:
        files = PAIR | {"a.rs": "use crate::b;\npub fn b() {}"}
        self.assert_closes_cycle(files, "b.rs", "fn f() { crate::a::b() }")

    def test_what_is_no_import(self) -> None:
        for code in (
            '// crate::a::A\n/* crate::a::A */ const S: &str = "crate::a::A";',
            "fn a() {}\nmod inner {\n    use super::a;\n}",
            "#[cfg(test)]\nmod tests {\n    use crate::a::A;\n}",
        ):
            self.assertEqual(check(PAIR | {"b.rs": code}), (0, ""), code)
        files = {"lib.rs": "mod a; pub use a::a; struct Root;", "a.rs": "use crate::Root;"}
        self.assertEqual(check(files), (0, ""))

    def test_folder_with_no_crate(self) -> None:
        self.assertEqual(check({}), (1, "there is no lib.rs or main.rs"))


if __name__ == "__main__":
    unittest.main()
