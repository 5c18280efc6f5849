"""Calls the solution in solution.py on each board of boards.txt."""

from __future__ import annotations

import contextlib
import importlib
import io
import os
import reprlib
import signal
import sys
import time
import traceback
import types
from collections.abc import Callable
from typing import NoReturn

SOURCE = "solution.py"

# LeetCode imports these, and every name in them. A later name replaces an earlier one.
IMPLICIT_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins typing"
)

Check = Callable[[list[list[str]]], object]

# The solution may replace or close its own standard output.
STDOUT = sys.stdout
CHANNEL = os.dup(STDOUT.fileno())


def send(text: str) -> None:
    # The stream may be closed, or a signal may have come in the middle of a print.
    with contextlib.suppress(ValueError, OSError, RuntimeError):
        STDOUT.flush()
    os.write(CHANNEL, text.encode(errors="replace"))


def report(message: str) -> None:
    send(f"\n\x01gridlint {message}\n")


def refuse(reason: str) -> NoReturn:
    report("unfit")
    send(reason)
    os._exit(1)


def flush_each_line(enabled: bool) -> None:
    if isinstance(STDOUT, io.TextIOWrapper):
        with contextlib.suppress(ValueError, OSError):
            STDOUT.reconfigure(line_buffering=enabled, write_through=False)


def implicit_names(source: str) -> dict[str, object]:
    modules = {name: importlib.import_module(name) for name in IMPLICIT_MODULES.split()}
    if "Sorted" in source:
        with contextlib.suppress(ImportError):
            modules["sortedcontainers"] = importlib.import_module("sortedcontainers")
    names: dict[str, object] = {"xrange": range}
    for module in modules.values():
        public = [name for name in vars(module) if not name.startswith("_")]
        for name in getattr(module, "__all__", public):
            names[name] = getattr(module, name)
    return {**names, **modules, "time": time}


def load() -> Check:
    with open(SOURCE, encoding="utf-8") as file:
        source = file.read()
    try:
        code = compile(source, SOURCE, "exec", dont_inherit=True)
    except SyntaxError as error:
        refuse(f"{SOURCE}:{error.lineno}: {type(error).__name__}: {error.msg}")
    except ValueError as error:
        refuse(f"{SOURCE}: {error}")

    # Under this name, code behind `if __name__ == "__main__"` stays idle.
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update(implicit_names(source), __file__=SOURCE)
    exec(code, vars(module))  # noqa: S102

    if hasattr(getattr(module, "Solution", None), "isValidSudoku"):
        return lambda board: module.Solution().isValidSudoku(board)
    if hasattr(module, "isValidSudoku"):
        return lambda board: module.isValidSudoku(board)
    refuse(f"{SOURCE} has no class Solution with a method isValidSudoku")


def is_boolean(value: object) -> bool:
    kind = type(value)
    is_from_numpy = kind.__module__ == "numpy" and kind.__name__.startswith("bool")
    return kind is bool or is_from_numpy


def serve() -> None:
    # Prints must survive a kill only on the first board, since a failure is rerun alone.
    flush_each_line(True)
    with open("boards.txt", encoding="ascii") as boards:
        check = load()
        report("ready")
        for index, line in enumerate(boards):
            if index == 1:
                flush_each_line(False)
            board = [list(line[start : start + 9]) for start in range(0, 81, 9)]
            started = time.perf_counter_ns()
            answer = check(board)
            elapsed = time.perf_counter_ns() - started
            if is_boolean(answer):
                report(f"{'true' if answer else 'false'} {elapsed}")
            else:
                report(f"other {' '.join(reprlib.repr(answer).split())}")


def show_stack(stack: traceback.StackSummary) -> None:
    """Prints the solution's own frames, innermost first, as the other languages do."""
    frames = [frame for frame in reversed(stack) if frame.filename == SOURCE]
    for frame in frames[:5]:
        send(f"    at {frame.name} ({SOURCE}:{frame.lineno})\n")


def show_exception(error: BaseException) -> None:
    send("".join(traceback.format_exception_only(type(error), error)))
    show_stack(traceback.extract_tb(error.__traceback__))


def quit_with_stack(_signal: int, frame: types.FrameType | None) -> NoReturn:
    show_stack(traceback.extract_stack(frame))
    os._exit(1)


def main() -> None:
    if hasattr(signal, "SIGQUIT"):
        signal.signal(signal.SIGQUIT, quit_with_stack)
    sys.excepthook = lambda _kind, error, _trace: show_exception(error)
    try:
        serve()
    except SystemExit as error:
        show_exception(error)
        raise


if __name__ == "__main__":
    main()
