"""Lesson 10: preparing data."""

import numpy as np
from numpy import ndarray

from kmeans_teach.course.material import Case, Exercise, Mistake, Option, Question, within


def _beyond(values: ndarray, low: float, high: float, reach: float) -> ndarray:
    q1, q3 = np.quantile(values, [0.25, 0.75])
    fences = np.quantile(values, [low, high]) + reach * (q3 - q1) * np.array([-1, 1])
    return (values < fences[0]) | (values > fences[1])


def _centred(points: ndarray) -> ndarray:
    return points - points.mean(axis=0)


EXERCISES = [
    Exercise(
        "standardise",
        hints=(
            "What is the standard deviation of a column that never changes? And what does "
            "dividing by it give?",
            "Set `spread` to 1 wherever `points.max(axis=0) == points.min(axis=0)`.",
        ),
        cases=[
            Case([[-1, 0], [1, 0]], points=[[2, 7], [8, 7]]),
            Case([[-1, 1], [1, -1]], points=[[0, 30], [1, 10]]),
            Case([[-1.22474, 0], [1.22474, 0], [0, 0]], points=[[2, 0.1], [8, 0.1], [5, 0.1]]),
            Case([[0], [0], [0]], points=[[1700000000.1]] * 3),
            Case([[-0.70711], [1.41421], [-0.70711]], points=[[1], [4], [1]]),
        ],
        same=within(1e-3),
        bug=lambda p: _centred(p) / p.std(axis=0),
        mistakes=[
            Mistake(
                lambda p: _centred(p) / np.where(p.std(axis=0) == 0, 1, p.std(axis=0)),
                "Nearly. Rounding leaves this column a tiny spread that is not quite 0. Ask "
                "instead whether its largest and smallest values are equal.",
            ),
            Mistake(
                lambda p: _centred(p) / (p.std(axis=0) + 1),
                "Adding 1 changes every column's scale. Replace only the zeros.",
            ),
            Mistake(
                lambda p: (_centred(p) / p.std(axis=0))[:, p.std(axis=0) > 0],
                "Dropping the column is sensible, but here the shape must stay the same. Make it "
                "zeros.",
            ),
            Mistake(
                lambda p: _centred(p) / (p.std(axis=0) if p.std(axis=0).all() else 1),
                "One constant column has stopped all the others from being scaled.",
            ),
            Mistake(
                lambda p: _centred(p) / np.where(p.std(axis=0) < 1e-8, 1, p.std(axis=0)),
                "Nearly. With large values, rounding leaves a spread above your limit. Ask instead "
                "whether the column's largest and smallest values are equal.",
            ),
            Mistake(
                lambda p: _centred(p) / (p.std(axis=0) + 1e-8),
                "With large values, rounding leaves more than the tiny number that you add. Ask "
                "instead whether the column's largest and smallest values are equal.",
            ),
        ],
    ),
    Exercise(
        "is_outlier",
        hints=(
            "Work out the two fences first: 1.5 IQRs below the first quartile, and 1.5 above the "
            "third.",
            'Combine two comparisons with `|`, which means "or". Each needs its own brackets: '
            "`(values < low) | (values > high)`.",
        ),
        cases=[
            Case([False] * 4 + [True], values=[1, 2, 3, 4, 40]),
            Case([False, True, False, False, False], values=[12, 7, 11, 13, 16]),
            Case([False] * 5, values=[0, 3, 4, 5, 7]),
            Case([False] * 5, values=[0, 1, 1, 5, 10]),
            Case([False] * 5, values=[0, 3, 4, 5, 8]),
            Case([False] * 5, values=[0, 1, 2, 9, 16]),
            Case([False] * 4 + [True], values=[-9, -8, -7, -6, -2]),
        ],
        inputs=lambda s: {"values": (s.values * s.rng.choice([1, 1, 1, 3], s.n))},
        mistakes=[
            Mistake(
                lambda v: _beyond(v, 0.25, 0.75, 1),
                "The fences are 1.5 IQRs from the quartiles, not 1.",
            ),
            Mistake(
                lambda v: _beyond(v, 0.25, 0.75, 1.499),
                "A value exactly on a fence is not beyond it. Use `<` and `>`.",
            ),
            Mistake(
                lambda v: ~_beyond(v, 0.25, 0.75, 1.5),
                "That marks the values to keep. Mark the outliers.",
            ),
            Mistake(
                lambda v: _beyond(v, 0.25, 0.75, 1.5) & (v > np.median(v)),
                "Values can be too low as well as too high.",
            ),
            Mistake(
                lambda v: _beyond(v, 0.5, 0.5, 1.5),
                "Measure the fences from the quartiles, not from the middle.",
            ),
            Mistake(
                lambda v: v[_beyond(v, 0.25, 0.75, 1.5)],
                "Those are the outliers themselves. Return the mask.",
            ),
            Mistake(
                lambda v: np.zeros(len(v), bool),
                "Nothing is marked. No value can be both too low and too high: use `|`, not `&`.",
            ),
        ],
    ),
    Exercise(
        "labels_for_all",
        hints=(
            "Start with -1 for every row of the table. Then overwrite the rows that were "
            "clustered.",
            "`everyone = np.full(len(complete), -1)`, and then `everyone[complete] = labels`.",
        ),
        cases=[
            Case([1, -1, 0, 1], complete=[True, False, True, True], labels=[1, 0, 1]),
            Case([-1, -1, 2, 0, -1], complete=[False, False, True, True, False], labels=[2, 0]),
        ],
        inputs=lambda s: {"complete": (complete := s.mask()), "labels": s.labels[complete]},
        mistakes=[
            Mistake(
                lambda c, labels: np.append(labels, [-1] * (len(c) - len(labels))),
                "Padding the end leaves each label after a gap beside the wrong row. Assign "
                "through the mask.",
            ),
            Mistake(
                lambda c, labels: np.where(c, labels[c.cumsum() - 1], 0),
                "0 is a real cluster. Use -1 for a row that was left out.",
            ),
            Mistake(
                lambda c, labels: labels,
                "There are fewer labels than rows. Make a new array as long as `complete`.",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "when-to-scale",
        "Each row is a household's electricity use in each of the 24 hours, all in "
        "kilowatt-hours. At 4 a.m. everyone uses almost the same. What would standardising the "
        "columns do?",
        Option(
            "Make tiny differences at night count as much as large ones in the evening",
            "Every column gets the same spread, whether or not its differences matter. Here they "
            "share a unit, so think twice.",
        ),
        [
            Option(
                "Nothing, since the columns already share a unit",
                "Their spreads still differ, and standardising evens those out.",
            ),
            Option(
                "Remove the difference between heavy users and light users",
                "That would take scaling each row. Standardising works on columns.",
            ),
            Option(
                "Turn each column into a bell-shaped curve, which is what k-means needs to work",
                "It shifts and stretches a column. The shape stays as it was.",
            ),
        ],
    ),
    Question(
        "category-codes",
        "You code payment methods as cash = 1, card = 2, voucher = 3, and standardise the column."
        " What does k-means now believe?",
        Option(
            "Card lies halfway between cash and voucher",
            "Numbers have an order and distances, which these categories do not. One-hot encoding"
            " avoids inventing them.",
        ),
        [
            Option(
                "The three methods are equally different",
                "That takes a column for each. On one line, the two ends are farthest apart.",
            ),
            Option(
                "Vouchers matter three times as much as cash",
                "Only differences count. Coding them 101, 102 and 103 would give the same "
                "clusters.",
            ),
            Option(
                "Nothing false, since standardising has removed the order",
                "Standardising keeps the order, and the ratios of the gaps.",
            ),
        ],
    ),
    Question(
        "tsne-islands",
        "On a t-SNE map, island A is twice as far from B as it is from C. What can you say about "
        "the original data?",
        Option(
            "The map does not say which is nearer to A",
            "t-SNE tries to keep each point's close neighbours. Long distances on its map are not"
            " to scale.",
        ),
        [
            Option(
                "A is farther from B, though maybe not twice as far",
                "Not even the order is safe. Another seed may arrange the islands differently.",
            ),
            Option(
                "A is probably a larger cluster than C",
                "Distances between islands say nothing of their sizes, and t-SNE evens out their "
                "widths too.",
            ),
            Option(
                "There are at least three separate clusters",
                "t-SNE can break one crowd into islands. Check in the original columns.",
            ),
        ],
    ),
]
