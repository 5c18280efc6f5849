"""Fails unless every crate in the product can be used under a permissive licence."""

import re
import subprocess
import sys

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "CC0-1.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_permissive(expression: str) -> bool:
    """Evaluates an SPDX expression, from its innermost brackets out."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_permissive(inner[1]) else "none")
    choices = re.split(r" OR |/", expression)
    return any(all(part.strip() in PERMISSIVE for part in c.split(" AND ")) for c in choices)


tree = "cargo tree --locked --workspace --edges normal --target all --prefix none --format {l}|{p}"
trees = [subprocess.check_output(tree.split(), text=True, cwd=folder) for folder in (".", "web")]
crates = {line for listed in trees for line in listed.splitlines() if line}
refused = sorted(crate for crate in crates if not is_permissive(crate.split("|")[0]))
print(*refused, f"{len(refused)} of {len(crates)} licences refused", sep="\n")
sys.exit(bool(refused) or not crates)
