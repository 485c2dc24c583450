"""Pieces from which the known mistakes and the random inputs are put together."""

import numpy as np
from numpy import ndarray

import kmeans_teach  # which loads scikit-learn only when `KMeans` is used


def fitted(points: ndarray, k: int):
    return kmeans_teach.KMeans(k, random_state=0).fit(points)


def squared_table(points: ndarray, centers: ndarray) -> ndarray:
    return ((points[:, None] - centers) ** 2).sum(axis=2)


def nearest(points: ndarray, centers: ndarray) -> ndarray:
    return squared_table(points, centers).argmin(axis=1)


def centroids(points: ndarray, labels: ndarray) -> ndarray:
    return np.array([points[labels == j].mean(axis=0) for j in np.unique(labels)])


def spaced_out(sample) -> ndarray:
    """k groups at ever larger distances, on which k-means ends the same way from any start."""
    direction = sample.numbers(sample.d, low=1)
    direction[:-1] *= sample.shares(sample.d - 1) > 0.5
    return 20.0 ** sample.labels[:, None] * 10 * direction + sample.points / 10
