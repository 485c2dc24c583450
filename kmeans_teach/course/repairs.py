"""Find the line that is at fault, by seeking one small change that makes a wrong answer pass."""

import ast
import inspect
import linecache
import re
import textwrap
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from types import FunctionType
from typing import Any

import numpy as np

from .edits import edited
from .material import Case, Exercise
from .trials import all_cases, first_failure

SECONDS = 0.25  # for the whole search


def functions_of(answer: Any) -> list[FunctionType]:
    """A function itself, or the methods of a class."""
    found = vars(answer).values() if isinstance(answer, type) else [answer]
    return [one for one in found if isinstance(one, FunctionType)]


def code_of(function: FunctionType) -> ast.FunctionDef | None:
    """A function's code, with its lines numbered as in its cell, if that can be found."""
    try:
        lines, first = inspect.getsourcelines(function)
        code = ast.parse("\n" * (first - 1) + textwrap.dedent("".join(lines))).body[0]
    except (OSError, SyntaxError, IndexError):
        return None
    return code if isinstance(code, ast.FunctionDef) and not code.decorator_list else None


def variants(answer: Any, bold: bool = True) -> Iterator[tuple[Any, str, str]]:
    """The answer with one small change after another; and the line changed, and the hint."""
    for function in functions_of(answer)[::-1]:
        if code := code_of(function):
            for number, hint in edited(code, bold):
                line = linecache.getline(function.__code__.co_filename, number).strip()
                if changed := rebuilt(answer, function, code):
                    yield changed, line, hint


def rebuilt(answer: Any, function: FunctionType, code: ast.FunctionDef) -> Any:
    """A copy of the answer in which this function has this code, or None if that is not Python."""
    names = function.__globals__ | {"np": np}
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(compile(ast.Module([code], []), "<changed>", "exec"), names)
    except (SyntaxError, ValueError, TypeError, NameError):
        return None
    if isinstance(answer, type):
        return type(answer.__name__, (answer,), {code.name: names[code.name]})
    return names[code.name]


def repair(
    exercise: Exercise, answer: Any, failing: Case, bold: bool = True, part: int | None = None
) -> str:
    """A pointer to the line that one small change would mend, or nothing if there is none.

    With a `part`, only that part of the result needs to come right.
    """
    cases, same = [failing, *all_cases(exercise)], exercise.same
    if part is not None:
        exercise = replace(exercise, same=lambda a, b: _has(a, b) and same(a[part], b[part]))
    end = time.monotonic() + SECONDS / (1 if part is None else 3)
    for changed, line, hint in variants(answer, bold):
        # The first case gets little time, because a change can make a loop endless.
        if not (
            first_failure(exercise, changed, cases[:1], SECONDS / 10)
            or first_failure(exercise, changed, cases, SECONDS)
        ):
            return f"Look at the line `{line}`. " + re.sub(r"^`[^`]{45,}`", "Part of it", hint)
        if time.monotonic() > end:
            break
    return ""


def _has(got: Any, expected: tuple) -> bool:
    return isinstance(got, tuple | list) and len(got) == len(expected)


def repair_part(exercise: Exercise, answer: Any, failing: Case, got: Any) -> str:
    """For a result in several parts, which of them is wrong first, and any line to look at."""
    if not (isinstance(failing.expected, tuple) and _has(got, failing.expected)):
        return ""
    part = [*map(exercise.same, got, failing.expected), False].index(False)
    line = repair(exercise, answer, failing, part=part)
    return f"Part {part + 1} of the result is wrong. {line}".strip()
