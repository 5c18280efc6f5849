"""The texts of prompts and replies, which may be chats or lists of answers."""

import warnings
from collections.abc import Mapping
from typing import Any

from . import _native
from ._input import is_missing, text
from ._settings import Settings


def prompt_text(puzzle: object, answer: object, rules: Settings) -> str:
    posed = None if isinstance(puzzle, str) else _native.prompt(puzzle, answer)
    return text(puzzle, rules.masks) if posed is None else posed


def reply_texts(items: list[Any], rules: Settings) -> tuple[list[str], list[int] | None]:
    """The text of every answer, and the item that each is from if some have several."""
    # A puzzle in the rules would be read again for each item.
    plain = rules._replace(rules=[])
    found = [_answers_in(item, plain) for item in items]
    texts = [one for own in found for one in own]
    if texts and all(one is None for one in texts):
        kind = type(items[0]).__name__
        warnings.warn(
            f"no answer is a text, a board or a chat; the first is a {kind}", stacklevel=4
        )
    rows = None if len(texts) == len(items) else [row for row, own in enumerate(found) for _ in own]
    return [one or "" for one in texts], rows


def _answers_in(item: Any, rules: Settings) -> list[str | None]:
    """None for an object of no known kind."""
    if isinstance(item, (str, bytes)) or is_missing(item):
        return [text(item)]
    last = item[-1] if isinstance(item, list) and item else None
    is_message = isinstance(last, Mapping) and isinstance(last.get("content"), str)
    if isinstance(last, Mapping) and last.get("type") == "text" and not is_message:
        item = {"role": "assistant", "content": item}
    if (replies := _native.replies(item)) is not None:
        return list(replies)
    if not is_message and _native.are_several(item, rules):
        return [one for answer in item for one in _answers_in(answer, rules)]
    return [text(item, forgives=True) or None]
