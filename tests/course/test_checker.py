"""What the checker says to learners."""

import sys

import numpy as np
import pytest

from kmeans_teach import lloyd
from kmeans_teach.course import check, drive


def said(exercise, answer):
    return repr(check(exercise, answer))


def test_a_known_mistake_is_named():
    def assign(points, centers):
        return np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=0)

    assert said("assign", assign).splitlines() == [
        "Not yet: assign(points, centers) gave [0, 2], expected [0, 0, 1].",
        "  points = [[0], [1], [9]], centers = [[0], [10]]",
        "  You have one answer per centre. You need one per point: check the axis of argmin.",
    ]


def test_matching_a_mistake_in_one_case_is_no_diagnosis():
    assert "axis of argmin" not in said("assign", lambda points, centers: [0, 2])


def test_right_answers_in_other_styles_are_accepted():
    def assign(points, centers):
        return [int(np.argmin([sum((p - c) ** 2) for c in centers])) for p in points]

    def plus_plus(points, k, rng):
        centers = [rng.permutation(points)[0]]
        for _ in range(k - 1):
            tickets = np.cumsum([min(sum((p - c) ** 2) for c in centers) for p in points])
            centers.append(points[np.argmax(tickets > rng.uniform(0, tickets[-1]))])
        return centers

    def run_lloyd(points, centers):
        for step in lloyd(points, centers):
            yield [step.centers.tolist(), tuple(step.labels)]

    for answer in (assign, plus_plus, run_lloyd):
        assert check(answer.__name__, answer).status == "correct"
    assert check("after_round_2", (19.3, np.float32(53.5))).status == "correct"


def test_not_attempted_is_not_wrong():
    def spread(values):
        raise NotImplementedError

    def column_ranges(points):
        return [spread(column) for column in points.T]

    assert check("value_range", spread).status == "not attempted"
    assert check("after_round_2", ...).status == "not attempted"
    assert "spread, which is not written yet" in said("column_ranges", column_ranges)


def test_an_exception_is_one_line_with_the_learners_own_line():
    def spread(values):
        return np.concatenate([values, values[99]])

    first, line, _, advice = said("value_range", spread).splitlines()
    assert "past the end" in advice
    assert first.startswith("Not yet: spread(values) raised IndexError: index 99")
    assert line.endswith("return np.concatenate([values, values[99]])")


def test_a_missing_return_is_reported_with_what_was_printed(capsys):
    message = said("value_range", lambda values: print(np.ptp(values)))
    assert "Is a return missing" in message
    assert message.endswith("Your code printed:\n  7.0")
    assert capsys.readouterr().out == ""


def test_a_changed_input_is_reported_and_spoils_no_later_check():
    def spread(values):
        values -= values.min()
        return values.max()

    assert "changed its input values" in said("value_range", spread)
    assert check("value_range", np.ptp).status == "correct"


@pytest.mark.parametrize("value", ["7", {}, [[1], [2, 3]], object(), np.ones((99, 99)), 1j, np.nan])
@pytest.mark.parametrize("exercise", ["value_range", "run_lloyd", "MyKMeans", "plus_plus"])
def test_any_odd_result_gets_a_short_verdict(exercise, value):
    verdict = check(exercise, lambda *_: value)
    assert verdict.status == "wrong"
    assert len(repr(verdict)) < 700
    assert check("after_round_2", value).status == "wrong"


def test_the_learners_text_stays_text():
    html = check("value_range", lambda _: "<img src=x>")._repr_html_()
    assert "&lt;img" in html
    assert "<img" not in html


def test_slips_in_the_call_itself():
    assert "the function itself" in said("value_range", 7)
    with pytest.raises(ValueError, match="no exercise called 'sprad'"):
        check("sprad", np.ptp)


@pytest.mark.parametrize(
    ("run", "note"),
    [
        (lambda X, c: [(c, [0, 0, 1]), (c + 5, [0, 0, 1])], "Your code is driving"),
        (lambda X, c: [(c * np.nan, [0, 0, 1])], "not finite"),
        (lambda X, c: [(c, [0, 0, 2])], "number of a centre"),
        (lambda X, c: [], "no steps"),
        (lambda X, c: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_drive_says_whose_code_is_running(run, note):
    assert note in drive(run, [[0], [1], [9]], [[0], [9]]).screen.caption


def test_a_common_error_is_translated():
    def distance(a, b):
        return ((a - b) ^ 2).sum()

    assert "a power is written **" in said("distance", distance)


def test_only_the_part_that_differs_is_shown():
    def run_lloyd(points, centers):
        return [(centers, [0, 1, 1]), ([[0], [5.5]], [0, 1, 1]), ([[1], [9]], [0, 0, 1])]

    assert "gave pair 1 = ([[0], [5.5]], [0, 1, 1]), expected" in said("run_lloyd", run_lloyd)


@pytest.mark.parametrize("answer", [lambda values: sys.exit(), lambda values: 10**400])
def test_an_exit_or_a_huge_number_is_just_wrong(answer):
    assert said("value_range", answer).startswith("Not yet")


LESSON_DATA = np.arange(10.0)


def test_reading_the_lessons_data_is_named():
    answer = said("value_range", lambda values: [np.ptp(LESSON_DATA) for _ in values][0])  # noqa: RUF015
    assert "reads the lesson's LESSON_DATA" in answer
