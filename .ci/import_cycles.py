"""Fails if some modules of a crate import each other, directly or through others.

Usage: import_cycles.py SOURCE_FOLDER...

Each file is a module. A name that is re-exported counts for the module that defines it. Folders are
modules too, so two folders may not import each other either, whichever of their files do it.

It reads paths, in code as rustfmt leaves it. So it does not see a method or a macro that is called
with no path. Tests count only if they have a file of their own.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]

COMMENT_OR_LITERAL = re.compile(
    r"""(?P<path>\bpath\ =\ "[^"]*"\)?\])
    | //[^\n]* | /\*.*?\*/
    | \b[bc]?r(?P<hashes>\#*)".*?"(?P=hashes) | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'""",
    re.DOTALL | re.VERBOSE,
)
PUB = r"pub(?:\([^)]*\))? "
TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod tests \{$.*?^\}", re.DOTALL | re.MULTILINE)
INLINE_MODULE = re.compile(rf"^(?:{PUB})?mod \w+ \{{$.*?^\}}", re.DOTALL | re.MULTILINE)
MODULE = re.compile(rf'(?:\bpath = "(.*)"(\)?)\]\s*(?:#\[.*\]\s*)*)?(?:{PUB})?\bmod (\w+);')
ITEM = re.compile(
    rf"^(?:{PUB})?(?:(?:const )?fn|const|enum|static|struct|trait|type) (\w+)", re.MULTILINE
)
USE = re.compile(rf"({PUB})?\buse ([^;]+);")
QUALIFIED = re.compile(r"(?<![\w:])(?:\w+::)+\w+")


def expand(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that a `use` tree binds, with its path. A glob binds `*` to the path before it."""
    outer: list[Name] = [()]
    path: Name = ()
    alias = ""
    for token in re.findall(r"as \w+|\w+|[{},*]", tree + ","):
        if token == "{":
            outer.append(outer[-1] + path)
        elif token == "*" or token.startswith("as "):
            alias = token.removeprefix("as ")
            continue
        elif token not in ",}":
            path += (token,)
            continue
        elif path or alias:
            whole = outer[-1] + (() if path == ("self",) else path)
            yield alias or whole[-1], whole
        if token == "}":
            outer.pop()
        path, alias = (), ""


def code_of(file: Path) -> str:
    """Its code, less comments, literals and tests, with each path as the whole file would spell it."""
    code = COMMENT_OR_LITERAL.sub(lambda found: found["path"] or "", file.read_text("utf-8"))
    return INLINE_MODULE.sub(
        lambda found: re.sub(r"(?<!::)\bsuper::", "self::", found[0]), TESTS.sub("", code)
    )


class Crate:
    def __init__(self, root: Path) -> None:
        self.code: dict[Name, str] = {}
        self.items: set[Name] = set()
        self.bound: dict[Name, Name] = {}
        self.globs: dict[Name, list[Name]] = {}
        self.add((), root, root.parent)
        for module, code in self.code.items():
            for _, tree in USE.findall(code):
                sources = (self.home(module, path) for name, path in expand(tree) if name == "*")
                self.globs.setdefault(module, []).extend(s for s in sources if s is not None)

    def add(self, module: Name, file: Path, folder: Path) -> None:
        """Reads a module, and those that it declares, which usually lie in `folder`."""
        code = code_of(file)
        # A module may have a file for each configuration.
        self.code[module] = self.code.get(module, "") + MODULE.sub("", code)
        self.items.update((*module, name) for name in ITEM.findall(code))
        for _, tree in USE.findall(code):
            for name, path in expand(tree):
                if name not in ("*", path[0]):
                    self.bound[(*module, name)] = path
        for place, is_conditional, name in MODULE.findall(code):
            if place:
                self.add((*module, name), file.parent / place, (file.parent / place).parent)
            if is_conditional or not place:
                flat = folder / f"{name}.rs"
                inner = flat if flat.exists() else folder / name / "mod.rs"
                self.add((*module, name), inner, folder / name)

    def home(self, module: Name, path: Name, followed: tuple[Name, ...] = ()) -> Name | None:
        """The module that defines what `path` names there. None if it is in another crate."""
        for index, part in enumerate(path):
            inner = (*module, part)
            if part in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[part]
            elif inner in self.code:
                module = inner
            elif inner not in followed and inner in self.bound:
                rest = path[index + 1 :]
                home = self.home(module, self.bound[inner] + rest, (*followed, inner))
                # A function may share its name with an imported module.
                is_own = inner in self.items and not rest and (not home or home[-1] == part)
                return module if is_own else home
            elif inner not in followed and (owner := self.owner(module, part)) != module:
                return self.home(owner, ("self", *path[index:]), (*followed, inner))
            else:
                return module if index else None
        return module

    def owner(self, module: Name, name: str) -> Name:
        """The module from which globs bring `name` into this one. If they do not, it is this one."""
        reached = [module]
        for other in reached:
            inner = (*other, name)
            if inner in self.code or inner in self.bound or inner in self.items:
                return other
            reached += (source for source in self.globs.get(other, []) if source not in reached)
        return module

    def imports(self, module: Name) -> set[Name]:
        code = self.code[module]
        body = USE.sub("", code)
        words = set(re.findall(r"\w+", body))
        paths = [tuple(path.split("::")) for path in QUALIFIED.findall(body)]
        for is_public, tree in USE.findall(code):
            # To pass a name on is not to use it.
            paths += (path for name, path in expand(tree) if not is_public or name in words)
        # A glob brings names in with no path.
        paths += ((word,) for word in words if self.owner(module, word) != module)
        homes = (self.home(module, path) for path in paths)
        return {home for home in homes if home is not None and home != module}


def cycles(root: Path) -> Iterator[list[str]]:
    crate = Crate(root)
    imports = sorted((module, other) for module in crate.code for other in crate.imports(module))
    for depth in range(1, max(map(len, crate.code)) + 1):
        graph: dict[Name, dict[Name, None]] = {}
        for module, other in imports:
            if module[:depth] != other[:depth]:
                graph.setdefault(module[:depth], {})[other[:depth]] = None
        while True:
            try:
                graphlib.TopologicalSorter(graph).prepare()
                break
            except graphlib.CycleError as error:
                cycle = error.args[1][::-1]
                del graph[cycle[0]][cycle[1]]
                yield ["::".join(module) or "crate" for module in cycle]


def roots(source: Path) -> list[Path]:
    files = [file for file in (source / "lib.rs", source / "main.rs") if file.exists()]
    return files or sys.exit(f"{source}: there is no lib.rs or main.rs")


def main(folders: list[str]) -> int:
    found = {
        f"{folder}: import cycle: {' -> '.join(cycle)}"
        for folder in folders
        for root in roots(Path(folder))
        for cycle in cycles(root)
    }
    print(*sorted(found), sep="\n", end="\n" * bool(found))
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
