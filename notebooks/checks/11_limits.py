"""Lesson 11: limits and alternatives."""

import numpy as np
from numpy import ndarray

from kmeans_teach.course.material import Case, Exercise, Mistake, Option, Question

from .parts import centroids, nearest, squared_table


def _by_blocks(points: ndarray, centers: ndarray) -> ndarray:
    return np.abs(points[:, None] - centers).sum(axis=2).argmin(axis=1)


def _medians(points: ndarray, labels: ndarray, axis: int | None = 0) -> ndarray:
    return np.array([np.median(points[labels == j], axis=axis) for j in np.unique(labels)])


def _apart(points: ndarray) -> ndarray:
    return np.sqrt(squared_table(points, points))


EXERCISES = [
    Exercise(
        "k_medians_step",
        hints=(
            "It is lesson 04's assign and update, with two changes: `np.abs` for the square, and "
            "`np.median` for the mean.",
            "The labels are `np.abs(points[:, None] - centers).sum(axis=2).argmin(axis=1)`. "
            "Centre `j` becomes `np.median(points[labels == j], axis=0)`.",
        ),
        cases=[
            Case([[1], [21]], points=[[0], [1], [5], [20], [21], [90]], centers=[[0], [20]]),
            Case([[4, 5], [2.5, 0]], points=[[0, 0], [5, 0], [4, 5]], centers=[[3, 3], [5, 0]]),
            Case(
                [[0.5, 0.5], [3, -3], [50, 50]],
                points=[[0, 0], [3, -3], [1, 1], [50, 50]],
                centers=[[0, 0], [3, -2], [40, 40]],
            ),
        ],
        inputs=lambda s: {"centers": s.points[: s.k] + s.unit / 2},
        mistakes=[
            Mistake(
                lambda p, c: centroids(p, _by_blocks(p, c)),
                "Those are means. Move each centre to the median.",
            ),
            Mistake(
                lambda p, c: _medians(p, nearest(p, c)),
                "You assigned by squared distance. Add up the absolute differences instead.",
            ),
            Mistake(
                lambda p, c: _medians(p, _by_blocks(p, c), None),
                "You took one median over all the columns. Use `axis=0`.",
            ),
        ],
    ),
    Exercise(
        "unit_rows",
        hints=(
            "`np.linalg.norm(points, axis=1)` gives one length for each row.",
            "Turn the lengths into a column with `[:, None]`, so that each divides its own row.",
        ),
        cases=[
            Case([[0.6, 0.8], [0, 1]], points=[[3, 4], [0, 2]]),
            Case([[0.6, -0.8], [0.6, 0.8], [1, 0]], points=[[3, -4], [30, 40], [7, 0]]),
        ],
        mistakes=[
            Mistake(
                lambda p: p / len(p),
                "`len` counts rows. A row's length is its distance from zero: `np.linalg.norm`.",
            ),
            Mistake(
                lambda p: p / np.linalg.norm(p, axis=0),
                "That scales the columns. Each row needs length 1.",
            ),
            Mistake(
                lambda p: p / np.linalg.norm(p, axis=1),
                "The lengths were lined up with the columns. Make them a column with `[:, None]`.",
            ),
            Mistake(
                lambda p: p / np.linalg.norm(p),
                "That is one length for the whole table. Give `norm` an `axis=1`.",
            ),
            Mistake(
                lambda p: p / p.sum(axis=1)[:, None],
                "Those rows add up to 1. It is their squares that should.",
            ),
        ],
    ),
    Exercise(
        "is_core",
        hints=(
            "Make the table of distances from every point to every point. Then count along each "
            "row.",
            "`(distances <= eps).sum(axis=1)` counts each point's neighbours, itself included. "
            "Compare that with `min_samples`.",
        ),
        cases=[
            Case([False, True, False, False], points=[[0], [2], [4], [9]], eps=2, min_samples=3),
            Case([True, True, False], points=[[0, 0], [3, 4], [20, 0]], eps=6, min_samples=2),
            Case([True, True, True, False], points=[[0], [0.5], [1], [9]], eps=4, min_samples=2),
            Case(
                [False, False, True, True],
                points=[[0, 0], [3, 4], [20, 0], [20, 0]],
                eps=4,
                min_samples=2,
            ),
        ],
        inputs=lambda s: {
            "eps": float(s.unit * s.whole(1, 4 * s.d)),
            "min_samples": s.whole(2, 5),
            "points": s.points[:40],
        },
        mistakes=[
            Mistake(
                lambda p, eps, m: (_apart(p) < eps).sum(axis=1) >= m,
                "A point exactly `eps` away counts. Use `<=`.",
            ),
            Mistake(
                lambda p, eps, m: (_apart(p) <= eps).sum(axis=1) > m,
                '"At least" is `>=`, and the point counts itself.',
            ),
            Mistake(
                lambda p, eps, m: (_apart(p) ** 2 <= eps).sum(axis=1) >= m,
                "You compared squared distances with `eps`. Take the root first.",
            ),
            Mistake(
                lambda p, eps, m: (_apart(p) <= eps).sum(axis=1),
                "Those are the counts. Compare them with `min_samples`.",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "lower-than-truth",
        "On some test data, k-means' clusters have a lower J than the true groups do. What could "
        "bring it closer to the truth?",
        Option(
            "Different columns, or a different method",
            "It has already beaten the truth at its own game. You have to change the game.",
        ),
        [
            Option(
                "More restarts",
                "They can only find a J that is lower still. The truth has a higher one.",
            ),
            Option(
                "More steps in each run, so that it has longer to settle",
                "Each step can only lower J further.",
            ),
            Option(
                "Breathing k-means",
                "That is a better search for a low J, and the search was not the trouble.",
            ),
        ],
    ),
    Question(
        "dbscan-noise",
        "DBSCAN labels most of your points as noise. Which change is likeliest to help?",
        Option(
            "A larger `eps`",
            "With a wider radius, more points have enough neighbours to be core points.",
        ),
        [
            Option(
                "A larger `min_samples`",
                "That makes it harder to be a core point, so there is more noise.",
            ),
            Option(
                "A larger k", "DBSCAN has no k. The number of clusters follows from the radius."
            ),
            Option(
                "Another seed",
                "It has no random start. The same settings give the same core points.",
            ),
        ],
    ),
    Question(
        "which-method",
        "You have the positions of 5,000 birds' nests, strung along winding rivers, with some "
        "lone nests in between. You do not know how many colonies there are. What would you try "
        "first?",
        Option("HDBSCAN", "It follows any shape, needs no k, and can leave the lone nests out."),
        [
            Option(
                "A Gaussian mixture", "An ellipse can stretch, but it cannot bend with a river."
            ),
            Option(
                "k-medians",
                "It would shrug off the lone nests, but it still wants compact clusters and a k.",
            ),
            Option(
                "Ward's linkage",
                "It joins whatever raises J least, so it likes round clusters, as k-means does.",
            ),
        ],
    ),
]
