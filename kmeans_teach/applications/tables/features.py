"""From cleaned columns to the numbers that k-means sees. Lesson 10 gives the reasons."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy import ndarray

from ...validation import as_matrix
from .columns import words

MOST_FEATURES, MOST_CELLS = 500, 50_000_000
# At full weight, k-means would rather split on any column of few values than on real groups.
HALF = 0.5


def is_amount(column: pd.Series) -> bool:
    """Whether a column holds numbers or ordered categories. Two values are just two categories."""
    ordered = column.dtype.kind == "f" or getattr(column.dtype, "ordered", False)
    return ordered and column.nunique() > 2


def amounts(column: pd.Series) -> ndarray:
    """A column's numbers, or the ranks of its ordered categories."""
    x = column.cat.codes.where(column.notna()) if column.dtype == "category" else column
    return x.to_numpy(float, copy=True)


@dataclass
class Scale:
    """Puts one column of amounts on a scale where a difference of 1 is an ordinary one."""

    knee: float = 0  # well above this the scale is logarithmic; 0 if it is plain throughout
    low: float = -np.inf  # far-out values are pulled in to these
    high: float = np.inf
    mean: float = 0
    deviation: float = 1

    def __call__(self, x: ndarray) -> ndarray:
        x = np.arcsinh(x / self.knee) if self.knee else x  # a logarithm that allows 0 and less
        return (x.clip(self.low, self.high) - self.mean) / self.deviation


def _skew(x: ndarray) -> float:
    """The lopsidedness of x, not counting the odd typing slip."""
    x = x.clip(*np.quantile(x, [0.01, 0.99], method="nearest"))
    z = (x - x.mean()) / (x.std() or 1)
    return float(np.mean(z * z * z))


def _scale_for(name: object, x: ndarray, notes: list[str]) -> Scale:
    """A logarithm if x has a long tail, a limit on a few far-out values, and standardising."""
    x, scale = as_matrix(x[~np.isnan(x), None], f"Column {name!r}")[:, 0], Scale()
    if (skew := _skew(x)) > 1 and x.max() > 0 and len(np.unique(x)) > 10:
        # Values round 0 must lie below the knee, or stretching them would dig a valley there.
        logarithmic = Scale(max(np.quantile(x[x > 0], 0.1), -np.quantile(x, 0.01)))
        scale = logarithmic if abs(_skew(logarithmic(x))) < 0.7 * skew else scale
    y = scale(x)
    low, high = np.sort(y)[[(trim := (len(y) >= 10) + len(y) // 50), -1 - trim]]
    far = (y < low - (high - low)) | (y > high + (high - low))
    if high > low and far.any():
        fate = "may be a group, or slips to mend"
        if far.sum() <= max(2, len(y) / 200):
            scale.low, scale.high, fate = y[~far].min(), y[~far].max(), "were pulled in"
        examples = ", ".join(f"{value:g}" for value in np.unique(x[far])[-3:])
        notes.append(f"{name}: {far.sum()} far-out value(s) {fate} ({examples}).")
    scale.mean, scale.deviation = scale(x).mean(), scale(x).std()
    return scale


def _as_on_a_map(rows: pd.DataFrame) -> dict[object, Scale]:
    """One scale for any latitude and longitude, on which a kilometre is the same both ways."""
    pair = [
        next((name for name in rows if set(words(name).split()) & set(names.split())), None)
        for names in ("lat latitude", "lon lng long longitude")
    ]
    if (
        None in pair
        or len(rows[pair].select_dtypes(float).columns) < 2
        or rows[pair[0]].abs().max() > 90
    ):
        return {}
    stretch = pd.Series([1, np.cos(np.radians(rows[pair[0]].mean()))], pair)
    unit = np.sqrt(np.mean((rows[pair].std(ddof=0) * stretch) ** 2))
    return {name: Scale(mean=rows[name].mean(), deviation=unit / stretch[name]) for name in pair}


class Features:
    """Learns from some rows how to scale the amounts and encode the categories of any rows."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.notes: list[str] = []
        numeric = [name for name in rows if is_amount(rows[name])]
        places = _as_on_a_map(rows[numeric])
        self.scales = {
            n: places.get(n) or _scale_for(n, amounts(rows[n]), self.notes) for n in numeric
        }
        self.levels = {
            name: pd.Index(np.asarray(column.drop_duplicates().sort_values(), object))
            for name, column in rows.items()
            if name not in self.scales
        }
        self.names = list(map(str, self.scales))
        for name, levels in self.levels.items():
            self.names += [f"{name} = {shown(level)}" for level in levels]
        if len(self.names) > MOST_FEATURES or len(self.names) * len(rows) > MOST_CELLS:
            raise ValueError(
                f"Counting each category, there are {len(self.names):,} columns. The limits are "
                f"{MOST_FEATURES} columns and {MOST_CELLS:,} cells. Name fewer with columns=."
            )
        logged = [name for name, scale in self.scales.items() if scale.knee]
        coarse = [n for n in self.scales if rows[n].nunique() <= max(3, min(10, len(rows) / 3))]
        self.coarse = coarse if len(coarse) < len(self.scales) else []
        for name in self.coarse:
            self.scales[name].deviation /= HALF
        self.notes += ["Numbers were standardised."] * bool(self.scales)
        for treatment, names in {
            "A logarithm came first, for the long tail of": logged,
            "Kept in proportion, as on a map:": list(places),
            "At half weight, having few values:": self.coarse,
            "One-hot encoded, at half weight:": list(self.levels),
        }.items():
            self.notes += [f"{treatment} {', '.join(map(str, names))}."] * bool(names)

    def __call__(self, rows: pd.DataFrame) -> ndarray:
        """The amounts, which may be NaN, and then the categories, of which a blank is one."""
        parts = [scale(amounts(rows[name])) for name, scale in self.scales.items()]
        for name, levels in self.levels.items():
            codes = levels.get_indexer(np.asarray(rows[name], object))[:, None]
            parts.append(np.where(codes < 0, np.nan, HALF * (codes == np.arange(len(levels)))))
        return np.column_stack(parts)


def shown(level: object) -> str:
    """A category as people would write it."""
    return "(blank)" if pd.isna(level) else str(level).removesuffix(".0")
