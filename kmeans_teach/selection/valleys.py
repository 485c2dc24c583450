"""Does the data thin out between two clusters, or are they two slices of one crowd?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy import ndarray
from scipy.spatial.distance import cdist

PLACES = np.linspace(0, 1, 13)  # along the line between two centres


@dataclass(frozen=True)
class Valley:
    """What lies between two neighbouring clusters."""

    pair: tuple[int, int]
    ratio: float  # the fewest points between the centres, over the count at the thinner centre
    depth: float  # the difference between those counts, in standard errors; NaN for a lone far row

    @property
    def dips(self) -> bool:
        """Whether the data thins out: by two standard errors, or by one and also by a quarter."""
        return self.empty or self.depth > (1 if self.ratio < 0.75 else 2)

    @property
    def empty(self) -> bool:
        """Whether next to nothing lies between the clusters, beyond any doubt."""
        return self.ratio < 0.25 and (self.depth > 3 or np.isnan(self.depth))


def unrounded(X: ndarray) -> ndarray:
    """X with repeated values spread over their rounding step, so that no valley parts 3 from 4."""
    X, rng = X.copy(), np.random.default_rng(0)
    for x in X.T:
        values, position, counts = np.unique(x, return_inverse=True, return_counts=True)
        steps = np.diff(values)
        if len(steps) > 2:  # a step that is far longer than those beside it is a true valley
            steps = np.minimum(steps, 2 * np.maximum(np.r_[0, steps[:-1]], np.r_[steps[1:], 0]))
        elif set(steps) != {1} and not (len(steps) == 2 and np.isclose(*steps)):
            continue  # so few values show no rounding, unless they are 0 and 1 or evenly spaced
        shift = rng.uniform(-0.5, 0.5, len(x)) * (counts[position] > 1)
        x += shift * np.pad(steps, 1, "edge")[position + (shift > 0)]
    return X


def valleys(X: ndarray, weights: ndarray, labels: ndarray) -> Iterator[Valley]:
    """The valley between each pair of clusters that have no third centre between them."""
    members = [np.flatnonzero(labels == j) for j in np.unique(labels)]
    centers = np.array([np.average(X[rows], 0, weights[rows]) for rows in members])
    between, squares = cdist(centers, centers, "sqeuclidean"), cdist(centers, X, "sqeuclidean")
    for i, j in combinations(range(len(centers)), 2):
        length = between[i, j]  # squared
        if (between[i] + between[j] < 0.999 * length).any():
            continue
        # Each point's place along the line, from 0 at centre i to 1 at j, and how far off it is.
        places = 0.5 + (squares[i] - squares[j]) / (2 * length or 1)
        off = squares[i] - places**2 * length
        a, b = members[i], members[j]
        places[a] = _left_out(places[a], squares[i, a] / (length or 1), weights[a])
        places[b] = 1 - _left_out(1 - places[b], squares[j, b] / (length or 1), weights[b])
        near = off <= max(np.quantile(off[a], 0.9), np.quantile(off[b], 0.9)) + 1e-9 * length
        lone = min(len(a), len(b)) == 1
        if _far_apart(places[a], places[b], off[np.r_[a, b]].mean() / (length or 1)):
            yield Valley((i, j), 0, np.nan if lone else np.inf)
        else:
            yield Valley((i, j), *((1, 0) if lone else _dip(places[near], weights[near])))


def _left_out(places: ndarray, squares: ndarray, weights: ndarray) -> ndarray:
    """The places of a cluster's points, each on a line from the mean of the other points.

    A centre leans towards its own points, and with many columns that opens a false valley.
    """
    lean = weights / np.maximum(weights.sum() - weights, 1e-9) * (len(weights) > 1)
    lengths = 1 + lean * (2 * places + lean * squares)
    return (1 + lean) * (places + lean * squares) / np.maximum(lengths, 1e-300)


def _far_apart(first: ndarray, second: ndarray, width: float) -> bool:
    """Whether three quarters of the pair's length is empty. That shows even a few rows apart."""
    empty, n = (second.min() - first.max()), len(first) + len(second)
    whole = second.max() - first.min()
    chance = n * (1 - empty / whole) ** (n - 2) if empty > 0.75 * whole > 0 else 1
    return chance < 0.01 and width < 0.25


def _dip(places: ndarray, weights: ndarray) -> tuple[float, float]:
    """A valley's ratio and depth, from counts in windows a third as long as the line."""
    windows = np.abs(places - PLACES[:, None]) <= 1 / 6
    counts = windows @ weights
    end, middle = (0 if counts[0] < counts[-1] else -1), 3 + counts[3:-3].argmin()
    error = np.sqrt((windows[end] != windows[middle]) @ weights**2) or 1
    return (counts[middle] / counts[end] if counts[end] else 1), (
        counts[end] - counts[middle]
    ) / error
