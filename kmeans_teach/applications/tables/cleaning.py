"""What each column's cells mean: numbers, categories, or missing values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .layout import unique_names
from .values import SAMPLE, as_numbers, marks_shown, missing_note, strays, tidy

NINES = [10**digits - 1 for digits in range(2, 10)]


def _key(cell: object, fold: bool = False) -> str:
    """What a cell is matched by, so that 7, 7.0 and " 7" are one."""
    text = " ".join(tidy(str(cell)).split()).removesuffix(".0")
    return text.casefold() if fold else text


@dataclass
class Meaning:
    """How to read one column, in this table and in later ones."""

    mark: str  # the decimal mark
    missing: list = field(default_factory=list)  # the values that stand for "not known"
    numeric: bool = False
    categories: pd.CategoricalDtype | None = None
    fold: bool = False  # whether letter case is ignored

    def __call__(self, column: pd.Series) -> pd.Series:
        column = column.mask(column.isin(self.missing)) if self.missing else column
        if self.categories is not None:
            known = {_key(c, self.fold): i for i, c in enumerate(self.categories.categories)}
            positions, distinct = pd.factorize(column)
            codes = np.array([*(known.get(_key(c, self.fold), -1) for c in distinct), -1])
            values = pd.Categorical.from_codes(codes[positions], dtype=self.categories)
            return pd.Series(values, column.index, name=column.name)
        if self.numeric:
            found = as_numbers(column, self.mark)
            x = (pd.to_numeric(column, errors="coerce") if found is None else found).astype(float)
            return x.mask(np.isinf(x) | x.isin(self.missing))
        return column


def as_frame(table: Any) -> pd.DataFrame:
    """A table of our own, with a different name for each column."""
    if isinstance(table, str) or hasattr(table, "__fspath__"):
        raise TypeError("This takes a table, not a path. Load it first, with read_table(path).")
    table = table.copy() if isinstance(table, pd.DataFrame) else pd.DataFrame(table)
    if table.columns.has_duplicates or table.columns.nlevels > 1:
        table.columns = unique_names(list(table.columns))
    for name, column in table.items():  # a list in a cell cannot be counted or compared
        if column.dtype == object and not all(map(pd.api.types.is_hashable, column)):
            table[name] = column.map(str, na_action="ignore")
    return table


def listed(values: Any) -> list:
    """Nothing, one value or several, as a list."""
    return [] if values is None else list(values) if pd.api.types.is_list_like(values) else [values]


def names_in(table: pd.DataFrame, names: Any) -> list:
    """The names as a list, if the table has them all."""
    if unknown := [name for name in listed(names) if name not in table]:
        raise ValueError(f"There is no column {unknown[0]!r}. Choose from {list(table)}.")
    return listed(names)


def cleaned(
    table: pd.DataFrame, categories: Any = None, missing: Any = None
) -> tuple[pd.DataFrame, dict[Any, Meaning], list[str]]:
    """The table as numbers and categories, each column's meaning, and notes on what was guessed."""
    if not isinstance(categories, Mapping):
        categories = dict.fromkeys(listed(categories))
    if not isinstance(missing, Mapping):
        missing = {} if missing is None else dict.fromkeys(table.columns, missing)
    names_in(table, [*categories, *missing])
    top = (map(str, column.dropna()) for _, column in table.head(5 * SAMPLE).items())
    mark = getattr(table.attrs.get("original"), "mark", "") or marks_shown(top) or "."
    meanings, notes = {}, list(table.attrs.get("notes", []))
    for name, column in table.items():
        meanings[name] = meaning = Meaning(mark, listed(missing.get(name)))
        cells = meaning(column)
        if name in categories or column.dtype == "category":
            _declare(cells, meaning, categories.get(name))
        elif column.dtype.kind in "iufOb":
            notes += _guess(cells, meaning, seek_codes=name not in missing)
    return read_with(meanings, table), meanings, notes


def read_with(meanings: dict[Any, Meaning], table: pd.DataFrame) -> pd.DataFrame:
    """The columns that have a meaning, cleaned."""
    columns = {name: meanings[name](table[name]).array for name in names_in(table, meanings)}
    return pd.DataFrame(columns, table.index)


def _guess(cells: pd.Series, meaning: Meaning, seek_codes: bool) -> list[str]:
    """Fill in the meaning of a column that the user has not explained, and return notes on it."""
    numbers, name = as_numbers(cells, meaning.mark), cells.name
    odd = None if numbers is None else strays(cells, numbers, codes=max(1, len(cells) / 20))
    if numbers is None or odd is None:
        return _spellings(cells, meaning) if cells.nunique() <= SAMPLE else []
    meaning.numeric = True
    notes = missing_note(name, odd) + missing_note(name, cells[numbers.isin([np.inf, -np.inf])])
    for code in _codes(numbers[numbers.abs() < np.inf].astype(float)) if seek_codes else []:
        meaning.missing.append(code)
        notes += [
            f"{name}: {code:.10g} looks like a code, so {(numbers == code).sum()} cell(s) count "
            "as missing.",
            f"If {code:.10g} is a true value, pass missing={{{name!r}: []}}.",
        ]
    return notes


def _declare(cells: pd.Series, meaning: Meaning, order: Any) -> None:
    """Make a column one of categories, in the user's order if there is one."""
    if order is None:
        meaning.categories = cells.astype("category").cat.remove_unused_categories().dtype
        return
    meaning.categories = pd.CategoricalDtype(list(order), ordered=True)
    meaning.fold = len({_key(level, fold=True) for level in order}) == len(order)
    unknown = cells[meaning(cells).isna().to_numpy()].dropna()
    if unknown := [cell for cell in unknown.unique() if _key(cell)]:
        raise ValueError(f"{cells.name!r} holds {unknown[0]!r}. Add it to categories= or missing=.")


def _spellings(cells: pd.Series, meaning: Meaning) -> list[str]:
    """Make Paris and PARIS one category, spelled the commonest way. Not AA, Aa and aa, though."""
    counts = cells.dropna().astype(str).map(_key).value_counts().drop("", errors="ignore")
    spellings = counts.sort_index().sort_values(kind="stable").index
    commonest = {text.casefold(): text for text in spellings}
    meaning.fold = len(commonest) > 1 or len("".join(commonest)) > 2
    meaning.categories = pd.CategoricalDtype(
        sorted(commonest.values() if meaning.fold else spellings)
    )
    return [
        f"{cells.name}: {text!r} counts as {commonest[text.casefold()]!r}. To keep such spellings "
        f"apart, pass categories=[{cells.name!r}]."
        for text in spellings.difference(meaning.categories.categories)[:1]
    ]


def _codes(x: pd.Series) -> list[float]:
    """Values such as -200 or 9999 that stand far from all the rest, and so mean "not known"."""
    found = []
    for code in (x.min(), x.max()):
        if abs(code) in NINES or (code <= -9 and (x == code).sum() > max(2, len(x) / 100)):
            rest = x[x != code].dropna()
            low, high = rest.quantile([0.02, 0.98])
            # Among a few values, such as a list of prices, a true one can stand far off too.
            far = max(low - code, code - high) > (3 if rest.nunique() > 20 else 10) * (high - low)
            found += [float(code)] * bool(rest.nunique() > 2 and (far or code < 0 <= rest.min()))
    return found
