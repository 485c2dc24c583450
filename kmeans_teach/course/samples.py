"""Random arguments for an exercise, of a given size."""

from functools import cached_property

import numpy as np
from numpy import ndarray


class Sample:
    """Arguments under their usual names, for n rows, d columns and k clusters.

    An exercise takes those that its cases name, and its `inputs` supplies any others.
    """

    def __init__(self, n: int, d: int, k: int, seed: int) -> None:
        self.n, self.d, self.k, self.rng = n, d, k, np.random.default_rng([n, d, k, seed])
        # Small samples hold whole numbers, so that a learner can work them by hand.
        self.digits = 0 if n < 12 else 2
        self.unit = 1.0 if n < 12 else float(self.rng.choice([0.01, 1, 1, 100]))
        self.offset = self.rng.choice([0, 0, 10, -10])  # so that some are all of one sign
        self.i, self.j = self.whole(0, n - 1), self.whole(0, k - 1)

    def numbers(self, *shape: int, low: float | None = None, high: float = 9) -> ndarray:
        """Measurements, in this sample's unit."""
        if low is None:
            low, high = self.offset - 9, self.offset + 9
        return self.rng.uniform(low, high, shape).round(self.digits) * self.unit + 0.0

    def shares(self, *shape: int) -> ndarray:
        """Numbers between 0 and 1."""
        return self.rng.uniform(0.02, 0.98, shape).round(2)

    def whole(self, low: int, high: int) -> int:
        """One whole number from low to high."""
        return int(self.rng.integers(low, high + 1))

    def labelling(self, k: int) -> ndarray:
        """A label below k for each row. Each is used, and the clusters differ in size."""
        more = self.rng.choice(k, self.n - k, p=self.rng.dirichlet(np.full(k, 2)))
        return self.rng.permutation(np.append(np.arange(k), more))

    def mask(self) -> ndarray:
        """True or False for each row, and some of each."""
        return self.labelling(2) == 1

    @cached_property
    def points(self) -> ndarray:
        return self.numbers(self.n, self.d)

    @cached_property
    def centers(self) -> ndarray:
        return self.numbers(self.k, self.d)

    @cached_property
    def labels(self) -> ndarray:
        return self.labelling(self.k)

    @cached_property
    def point(self) -> ndarray:
        return self.numbers(self.d)

    @cached_property
    def values(self) -> ndarray:
        return self.numbers(self.n)
