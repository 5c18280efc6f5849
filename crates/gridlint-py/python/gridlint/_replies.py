"""The texts of prompts and replies, which may be chats, responses or lists of answers."""

import warnings
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._input import is_missing, text
from ._settings import Settings

#: What a chat states: the name and text of each unchecked rule, and the reasoning that it opens.
Stated: TypeAlias = tuple[list[tuple[str, str]], int]
#: The moves of a game, as the native code has read them.
Moves: TypeAlias = dict[str, Any]


class _NoText(Enum):
    FAILED = "failed"
    UNKNOWN_KIND = "unknown kind"


class Replies(NamedTuple):
    texts: list[str]
    #: The item that each is from, if some have several.
    sources: list[int] | None
    #: The indices of those whose request failed.
    failed: set[int]
    #: The moves of those that are games in a chat or a list.
    games: dict[int, Moves]


def prompt_texts(
    pairs: Iterable[tuple[object, object]], rules: Settings
) -> tuple[list[str], dict[int, Stated]]:
    """The text of each puzzle, which comes with its answer, and what the chats among them state."""
    plain = _without_puzzle(rules)
    texts: list[str] = []
    stated: dict[int, Stated] = {}
    for row, (puzzle, answer) in enumerate(pairs):
        # A response may have the prompt that it was given.
        is_bare = isinstance(puzzle, str) and not isinstance(answer, Mapping)
        posed = None if is_bare else _native.prompt(puzzle, answer, plain)
        if posed is not None:
            puzzle, stated[row] = posed
        texts.append(text(puzzle, rules.masks))
    return texts, stated


def reply_texts(items: list[Any], rules: Settings) -> Replies:
    plain = _without_puzzle(rules)
    found = [_answers_in(item, plain) for item in items]
    answers = [one for own in found for one in own]
    if answers and all(one is _NoText.UNKNOWN_KIND for one in answers):
        kind = type(items[0]).__name__
        warnings.warn(
            f"no answer is a text, a board or a chat; the first is a {kind}", stacklevel=5
        )
    sources = [row for row, own in enumerate(found) for _ in own]
    return Replies(
        [one if isinstance(one, str) else "" for one in answers],
        None if len(answers) == len(items) else sources,
        {index for index, one in enumerate(answers) if one is _NoText.FAILED},
        {index: one for index, one in enumerate(answers) if isinstance(one, dict)},
    )


def _without_puzzle(rules: Settings) -> Settings:
    """A puzzle in the rules would be read again for each item."""
    return rules.having(rules=[])


def _answers_in(item: Any, rules: Settings) -> list[str | Moves | _NoText]:
    if isinstance(item, (str, bytes)) or is_missing(item):
        return [text(item)]
    if (replies := _native.replies(item)) is not None:
        return [_NoText.FAILED if reply is None else reply for reply in replies]
    last = item[-1] if isinstance(item, list) and item else None
    is_message = isinstance(last, Mapping) and isinstance(last.get("content"), str)
    if not is_message and _native.are_several(item, rules):
        return [one for answer in item for one in _answers_in(answer, rules)]
    return [text(item, forgives=True) or _NoText.UNKNOWN_KIND]
