"""python -m benchmarks.diagnoses FILE: what the checker says to a file of answers, and how soon.

The file is a JSON list of {"id", "code", "right", "cause"}. Whether a diagnosis is true is for a
reader to judge, against the cause.
"""

import ast
import json
import linecache
import sys
import time
from pathlib import Path

from kmeans_teach.course import bank, check


def as_typed(exercise_id: str, code: str):
    """The answer, as if it were typed in its cell, with the lesson's other exercises solved."""
    exercise, names = bank.exercise(exercise_id), {"__name__": "learner"}
    lesson = bank.answer_names(exercise.source)
    cells = [
        ast.unparse(line)
        for line in ast.parse(exercise.source.read_bytes()).body
        if _kept(line, lesson)
    ]
    for cell in [*cells, code]:
        file = f"<cell {hash(cell)}>"
        linecache.cache[file] = 0, None, cell.splitlines(True), file
        exec(compile(cell, file, "exec"), names)
    return names[lesson[exercise_id]]


def _kept(line: ast.stmt, lesson: dict) -> bool:
    return (
        isinstance(line, ast.Import | ast.ImportFrom)
        or getattr(line, "name", "") in lesson.values()
    )


if __name__ == "__main__":
    for number, one in enumerate(json.loads(Path(sys.argv[1]).read_bytes())):
        answer, start = as_typed(one["id"], one["code"]), time.perf_counter()
        verdict = check(one["id"], answer)
        seconds = time.perf_counter() - start
        print(json.dumps(one | {"number": number, "seconds": seconds, "said": verdict.lines}))
