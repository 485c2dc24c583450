"""What exercises and quiz questions are made of. `bank` finds them, and `checker` marks them."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from .samples import Sample


def close(got: Any, expected: Any, margin: float | None = None) -> bool:
    """Equal up to rounding or a `margin`, whether given as lists, tuples or arrays."""
    if isinstance(expected, str) or isinstance(got, str):
        return isinstance(got, str) and isinstance(expected, str) and got == expected
    if isinstance(expected, list) and expected and isinstance(expected[0], str):
        got = got.tolist() if isinstance(got, np.ndarray) else got
        return isinstance(got, list | tuple) and [*map(str, got)] == expected
    if isinstance(expected, dict):
        return isinstance(got, dict) and all(
            close(got.get(k), expected[k], margin) for k in expected
        )
    try:
        a, b = np.asarray(got, float), np.asarray(expected, float)
    except (TypeError, ValueError, OverflowError):  # ragged, such as a pair (centers, labels)
        if not (isinstance(got, list | tuple) and isinstance(expected, list | tuple)):
            return False
        return len(got) == len(expected) and all(map(partial(close, margin=margin), got, expected))
    rtol, atol = (1e-4, 1e-9) if margin is None else (0, margin)
    return a.shape == b.shape and np.allclose(a, b, rtol, atol, equal_nan=True)


def within(margin: float) -> Callable[[Any, Any], bool]:
    """A comparison for results that are rounded or random."""
    return partial(close, margin=margin)


def _as_array(name: str, values: list) -> np.ndarray:
    array = np.array(values)
    whole = "labels" in name or name in ("ks", "rows")
    return array if array.dtype == bool else array.astype(int if whole else float)


class Case:
    """The right result for some arguments. Lists of numbers arrive as arrays.

    They hold floats, except for masks, labels, `ks` and `rows`.
    """

    sample: Sample | None = None  # where the arguments came from, if they are random

    def __init__(self, expected: Any, /, **arguments: Any) -> None:
        self.expected, self.arguments = expected, arguments

    def fresh_arguments(self) -> list[Any]:
        return [
            _as_array(name, value) if isinstance(value, list) else deepcopy(value)
            for name, value in self.arguments.items()
        ]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people really give, and what to tell them."""

    answer: Any
    diagnosis: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """A task's cases, known mistakes and hints. Its statement and solution are in the lesson."""

    id: str
    hints: tuple[str, str]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    # Gets the answer and a case's arguments, and returns what is compared. By default, one call.
    probe: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    same: Callable[[Any, Any], bool] = close
    call: str = ""  # how the probe is described to the learner, where it is not a plain call
    bug: Callable[..., Any] | None = None  # in "find the bug", what the learner starts from
    # After the cases, an answer must match the lesson's solution on this many random samples.
    samples: int = 30
    # Gives the arguments that `Sample` lacks, or None to pass over that sample.
    inputs: Callable[[Sample], dict | None] = lambda sample: {}
    sample_probe: Callable[..., Any] | None = None  # where `probe` is too slow for so many
    source: Path = Path()  # the lesson, which `bank` fills in


@dataclass(frozen=True)
class Option:
    """A possible answer to a question, and why it is right or wrong."""

    text: str
    why: str


@dataclass(frozen=True)
class Question:
    """A quiz question. Each wrong option is a real misconception."""

    id: str
    text: str
    right: Option
    wrong: Sequence[Option]

    @property
    def options(self) -> list[Option]:
        """All the options, in an order that is fixed but gives nothing away."""
        options = [self.right, *self.wrong]
        return sorted(options, key=lambda option: sha256((self.id + option.text).encode()).digest())
