"""Standard orders for rows and clusters, so that neither a table's sorting nor a seed shows."""

from dataclasses import replace

import numpy as np
from numpy import ndarray

from .blocks import blocks, share
from .distances import Points
from .lloyd import Step, best_run


def row_keys(X: ndarray) -> ndarray:
    """Numbers to sort rows by: their places on a slanting line, where different rows rarely tie."""
    return np.einsum("ij,j->i", X, np.sqrt(np.pi + np.arange(X.shape[1])))


def standard_points(X: ndarray, weights: ndarray) -> tuple[Points, ndarray]:
    """The rows sorted, with copies merged into one heavier point; and the point for each row.

    A seed then draws the same starts however the table was sorted, and whether a row is repeated
    or weighted.
    """
    keys = row_keys(X)
    order = keys.argsort()
    keys, weights, shuffled, X = keys[order], weights[order], X, np.empty_like(X)
    share(lambda rows: shuffled.take(order[rows], 0, X[rows], "clip"), blocks(*X.shape))
    positions = np.arange(len(X))
    tied = (keys[1:] == keys[:-1]).nonzero()[0]
    if len(tied):
        first = np.ones(len(X), bool)
        first[tied + 1] = (X.take(tied, axis=0) != X.take(tied + 1, axis=0)).any(axis=1)
        positions = first.cumsum() - 1
        X, weights = X[first], np.bincount(positions, weights)
    point_of_row = np.empty_like(order)
    point_of_row[order] = positions
    return Points(X, weights), point_of_row


def standard_order(centers: ndarray) -> ndarray:
    """The order that sorts centres by their first column, then their second, and so on."""
    offsets = (centers - centers.min(axis=0)).T
    # Centres that are level but for rounding are told apart by the next column.
    rounded = (offsets / (offsets.max() or 1)).round(9)
    return np.lexsort([*offsets[::-1], *rounded[::-1]])


def in_standard_order(points: Points, step: Step, max_iter: int) -> Step:
    """Number the clusters in the standard order of their centres."""
    while True:
        order = standard_order(step.centers)
        if (order[1:] > order[:-1]).all():
            return step
        centers, labels = step.centers[order], order.argsort()[step.labels]
        if np.array_equal(points.nearest(centers[None])[0], labels):
            return replace(step, centers=centers, labels=labels)
        # A point midway between two centres changed sides with the numbering, so carry on.
        more = best_run(points, centers[None], max(0, max_iter - step.updates))
        step = replace(more, updates=step.updates + more.updates)
