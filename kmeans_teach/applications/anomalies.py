"""Find the rows that are far from every large cluster. Normal means common, as in lesson 16."""

from dataclasses import dataclass
from numbers import Real
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy import ndarray
from numpy.random import Generator
from scipy.special import chdtri

from ..algorithm.distances import Points
from ..algorithm.lloyd import finish
from ..algorithm.sampling import sample
from ..algorithm.seeding import plus_plus
from ..reports import Report
from ..selection.sweep import LARGEST_K
from ..threads import own_threads
from ..validation import Seed, as_count, as_generator, as_matrix, count_distinct
from .tables.cleaning import as_frame, cleaned
from .tables.columns import account_of, choose_columns

MOST_CELLS = 100_000_000
ENOUGH = 10_000  # rows from which to learn what is normal


@dataclass(repr=False, eq=False)
class Anomalies(Report):
    """A score for each row (higher is stranger), and whether it is flagged."""

    scores: ndarray
    is_anomaly: ndarray
    k: int
    notes: list[str]
    strangest: pd.DataFrame

    def lines(self) -> list[str]:
        return [
            f"{self.is_anomaly.sum():,} of {len(self.scores):,} rows are flagged.",
            "A score is the distance from the nearest large cluster, in standard deviations.",
            *self.notes,
        ]

    def shown(self) -> pd.DataFrame:
        return self.strangest


@own_threads()
def detect_anomalies(
    X: Any,
    *,
    k: int | None = None,
    contamination: float | None = None,
    common: float = 0.1,
    columns: Any = None,
    exclude: Any = None,
    random_state: Seed = 0,
) -> Anomalies:
    """Scale the columns, cluster, and score each row by its distance from the large clusters.

    A cluster is normal if it has the share `common` of the rows, or a third as many as the largest.
    Rows with scores far beyond the usual ones are flagged or, with `contamination`, that share of
    the rows. Of a table it uses the numbers, chosen as `segment` does, by `columns` and `exclude`.
    """
    frame, notes = _numbers(X, columns, exclude)
    data, rng = as_matrix(frame), as_generator(random_state)
    n = len(data)
    k = min(8, max(1 + n // 50, min(3, n // 6))) if k is None else as_count(k, "k")
    if n < 5 or data.size > MOST_CELLS:
        raise ValueError(
            f"X has shape {data.shape}. It needs 5 rows, and {MOST_CELLS:,} cells at most."
        )
    if k > min(n // 2, LARGEST_K):
        raise ValueError(
            f"k can be {min(n // 2, LARGEST_K)} at most here: normal rows need company."
        )
    for name, share in {"contamination": contamination or 0, "common": common}.items():
        if not (isinstance(share, Real) and 0 <= share <= 0.5):
            raise ValueError(f"{name} is a share from 0 to 0.5, not {share!r}.")
    some = data if n <= ENOUGH else sample(Points(data), ENOUGH, rng).X
    middle, unit = _scale(some)
    points, some = Points((data - middle) / unit), (some - middle) / unit
    centers, shares = _clusters(some, k, common, rng)
    centers = centers[shares >= min(common, shares.max() / 3)]
    labels = points.nearest(centers[None])
    scores, labels = np.sqrt(points.misses(centers[None], labels)[0]), labels[0]

    if contamination is None:
        room = _room(some)
        fence = _fence(_beyond(room, some - centers[Points(some).nearest(centers[None])[0]]))
        flagged = scores > fence
        offsets = _beyond(room, points.X[flagged] - centers[labels[flagged]])
        flagged[flagged] = np.linalg.norm(offsets, axis=1) > fence
        if flagged.mean() > 0.02:
            notes.append(
                f"A group with under {common:.0%} of the rows counts as rare. If such a group is a "
                "normal state, pass a smaller share, as in common=0.02."
            )
    else:
        lowest = np.append(np.sort(scores), np.inf)[n - round(contamination * n)]
        flagged = (scores >= lowest) & (scores > scores.min())
        notes.append(f"You asked for the strangest {contamination:.1%}, however strange they are.")

    top = pd.Series(scores).nlargest(5).index
    odd = frame.columns[np.abs(points.X[top] - centers[labels[top]]).argmax(axis=1)]
    strangest = {"score": scores[top].round(1), "flagged": flagged[top], "oddest column": odd}
    return Anomalies(scores, flagged, k, notes, pd.DataFrame(strangest, frame.index[top]))


def _numbers(X: Any, columns: Any, exclude: Any) -> tuple[pd.DataFrame, list[str]]:
    """The columns of numbers to use, and notes on them. A code such as -999 is left to be found."""
    if not isinstance(X, pd.DataFrame | pd.Series | str | PathLike) and columns is exclude is None:
        return pd.DataFrame(as_matrix(X), copy=False), []
    table, _, notes = cleaned(as_frame(X), missing=[])
    used, skipped = choose_columns(table, columns, exclude, numbers_only=True)
    table = table[used]
    if lacking := table.isna().any(axis=1).sum():
        notes.append(f"{lacking:,} row(s) have missing cells, which count as the column's median.")
        table = table.fillna(table.median())
    return table, (account_of(used, skipped) if skipped else []) + notes


def _scale(X: ndarray) -> tuple[ndarray, ndarray]:
    """Each column's middle and standard deviation, which a few wild values must not inflate."""
    ordered, wild = np.sort(X, axis=0), 1 + len(X) // 100
    middle = ordered[len(X) // 2]
    tamed, plain = (
        (X.clip(ordered[wild], ordered[-1 - wild]) - middle).std(axis=0),
        (X - middle).std(axis=0),
    )
    return middle, np.where(tamed > 0, tamed, np.where(plain > 0, plain, 1))


def _clusters(X: ndarray, k: int, common: float, rng: Generator) -> tuple[ndarray, ndarray]:
    """The centres of all but the tiny clusters, and their shares of the rows.

    Outliers capture centres, and leave too few for the rest. So the rows of tiny clusters are set
    aside, and the rest are clustered again.
    """
    n = len(X)
    least = min(max(min(0.03, 0.25 / k) * n, min(10, n / (2 * k)), 2), max(common * n, 2))
    for _ in range(2):
        points = Points(X)
        starts = plus_plus(points, count_distinct(X, k), 3, rng)
        step = finish(points, starts, 50, race=True, gain=2e-3).best()
        sizes = np.bincount(step.labels, minlength=len(step.centers))
        kept = sizes >= min(least, sizes.max())
        if kept.all():
            break
        X = X[kept[step.labels]]
    return step.centers[kept], sizes[kept] / n


def _fence(offsets: ndarray) -> float:
    """The highest ordinary score, given some rows' offsets from their centres.

    It is past all but one in a thousand rows of a round bell curve. With few directions to spread
    in, k-means cuts a crowd into thin slices, so it also leaves room for the tail beyond them.
    """
    scores = np.linalg.norm(offsets, axis=1)
    rare = np.clip(5 / len(scores), 0.1, 0.25)  # in a small table, a tenth is only a row or two
    middle, high = np.quantile(scores, [0.5, 1 - rare], method="lower")
    d = _directions(offsets[scores <= high])
    bell = middle * np.sqrt(chdtri(d, 0.001) / chdtri(d, 0.5))
    return max(bell, middle + 8 / d * (high - middle), 1e-9)


def _directions(offsets: ndarray) -> float:
    """In how many directions the rows spread. A constant column, or a copy of one, adds none."""
    some = offsets[:: 1 + len(offsets) // 1000] / (np.abs(offsets).max() or 1)
    products = some.T @ some if some.shape[1] < len(some) else some @ some.T
    return max(1.0, np.trace(products) ** 2 / (np.vdot(products, products) or 1))


def _room(X: ndarray) -> ndarray:
    """How far each column may stray from a centre, where repeated values make most scores 0."""
    room = np.zeros(X.shape[1])
    for j, column in enumerate(X.T):
        values, counts = np.unique(column, return_counts=True)
        others = np.abs(column[column != 0])  # `_scale` has put the median at 0
        if len(X) / 30 <= len(others) < len(X) / 4:  # mostly one value, as with refunds
            room[j] = 2 * np.quantile(others, 0.9)
        elif np.count_nonzero(counts > 1) > 1 and len(values) > 2:  # whole numbers, say
            room[j] = 2.5 * np.diff(values).min()
    return room


def _beyond(room: ndarray, offsets: ndarray) -> ndarray:
    """The offsets, without those that are within their column's room."""
    return offsets * (np.abs(offsets) > room)
