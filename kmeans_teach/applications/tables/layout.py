"""Find the header under a file's titles, and the rows below it that are not data."""

import re
from itertools import islice

import numpy as np
import pandas as pd
from numpy import ndarray

from .parsing import is_blank
from .values import is_number, is_word, number, tidy

SUM = r"\b(?:(?:sub|zwischen)?(?:total[se]?|totaal|totaux|sum|summe)|somme|suma|gesamt\w*)\b"
STATISTIC = r"\b(?:average|avg|mean|median|moyenne|mittelwert|min|max|count|sd|std|st\.? ?dev)\b"


def find_header(rows: list[list[str]]) -> tuple[int, bool]:
    """The position of the table's first row, and whether that row is a header."""
    top = islice((i for i, row in enumerate(rows) if not is_blank(row)), 50)
    filled = {i: np.flatnonzero([*map(str.strip, rows[i])]) for i in top}
    edge, size = np.median([(js[-1], len(js)) for js in filled.values()], axis=0)
    # A title stops short of the table's right-hand edge, or fills few of its cells.
    first = next(i for i, js in filled.items() if js[-1] >= edge and len(js) >= size / 2)
    below = [rows[i] for i in filled if i > first]
    # A row is a title too if an empty row parts it from a fuller row of names.
    if len(below) > 1 and first + 1 not in filled and any(map(is_word, below[0])):
        second = min(i for i in filled if i > first)
        if len(filled[second]) >= len(filled[first]) + (size > 1) and _names(below[0], below[1:]):
            return second, True
    above = len(filled.get(first - 1, ())) > max(1, size / 2) and _names(rows[first - 1], below)
    if _names(rows[first], below, above):
        return first, True
    return (first - 1, True) if above else (first, False)


def _names(row: list[str], below: list[list[str]], rival: bool = False) -> bool:
    """Whether a row names the columns: it has a word above numbers, or its numbers are a series."""
    numeric = [
        j
        for j in range(len(row))
        if (cells := [r[j] for r in below if j < len(r)][:30])
        and sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]
    if any(re.search(r"^[^\W\d]", row[j].strip()) and is_word(row[j]) for j in numeric):
        return True
    x = np.array([number(tidy(cell), ".")[0] for cell in row if is_number(cell)])
    steps = np.diff(x)
    in_order, even = (steps > 0).all() or (steps < 0).all(), len(set(steps.round(6))) == 1
    years = ((x > 1900) & (x < 2100) & (x % 1 == 0)).all()
    series = years or len(x) > 7 or (even and (len(x) > 2 or x.tolist() == [0, 1]))
    return bool(in_order and series and not rival)


def unique_names(header: list) -> list[str]:
    """A different name for each column."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = " ".join(tidy(str(cell)).split()) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def not_data(cells: pd.DataFrame, numbers: pd.DataFrame, header: list[str]) -> dict[int, str]:
    """The rows that are plainly not data, and what each is. `numbers` has the numeric columns."""
    if numbers.empty:
        return {}
    found, lacking = {}, cells[~numbers.notna().any(axis=1)]
    lone = lacking.index[lacking.count(axis=1) < min(2, cells.shape[1])]
    for row in lacking.index[lacking.iloc[:, 0] == tidy(header[0])]:
        if cells.loc[row].dropna().tolist() == [*filter(None, map(tidy, header))]:
            found[row] = "the header again"
    top = cells.iloc[0].dropna().astype(str)
    units = {text for name, text in top.items() if name in numbers and is_word(text)}
    nameless = top.index.isin(numbers.columns).all()  # or it may be Ann, whose age is unknown
    if top.name in lacking.index and (
        (len(units) > 1 and nameless) or top.str.fullmatch("[-=:]{2,}").all()
    ):
        found[top.name] = "units, or a rule"
    end = cells.index.difference(lone).max()
    for row in lone[lone > end]:  # one cell at the end, among numbers or after an empty row
        if cells.loc[row].first_valid_index() in numbers or end + 1 not in cells.index:
            found[row] = "a footnote"
    if others := [*{*found, *lone[lone > end]}]:
        cells, numbers = cells.drop(others), numbers.drop(others)
    return found | dict.fromkeys(cells.index[_totals(cells, numbers)], "a summary")


def labels_of(cells: pd.DataFrame, pattern: str) -> ndarray:
    """For each row, the text among its first cells that has the pattern, or else nothing."""
    labels = np.full(len(cells), "", object)
    for _, column in cells.iloc[:, :3].select_dtypes(object).items():
        text = "\n".join(filter(None, column.tolist())).lower()  # far quicker than the pattern
        if pattern != SUM or any(stem in text for stem in ("tota", "sum", "somme", "gesamt")):
            labels = np.where(column.str.contains(pattern, case=False, na=False), column, labels)
    return labels


def _totals(cells: pd.DataFrame, numbers: pd.DataFrame) -> ndarray:
    """Which rows sum up others. The arithmetic decides, since a firm may be called Total."""
    labels, found, start = labels_of(cells, SUM), np.zeros(len(cells), bool), 0
    plain = ~(sums := labels.astype(bool))
    closing = sums[-8:] | labels_of(cells[-8:], STATISTIC).astype(bool)  # Max may be a person
    plain[-8:] &= ~np.logical_and.accumulate(closing[::-1])[::-1]
    if plain.sum() < 3:
        return found
    if plain.all():  # a last row needs no label if the arithmetic leaves no doubt
        last, above = numbers.iloc[-1].fillna(0).to_numpy(float), numbers[:-1]
        hits = _equal(last, [above.sum()])
        hits[hits] = above.loc[:, hits].abs().gt(0).sum() > 2
        found[-1] = hits.sum() == np.count_nonzero(last) > pd.notna(cells.iloc[-1, 0])
        return found
    X = numbers.fillna(0).to_numpy(float)
    statistics = numbers[plain].agg(["sum", "mean", "median", "min", "max", "std", "count"]).values
    running = np.cumsum(X, axis=0) - X
    for row in np.flatnonzero(~plain).tolist():
        block, start = X[start:row], row + 1
        meant = [*statistics[:2], running[row], block.sum(axis=0) * (len(block) > 1)]
        hits = _equal(X[row], meant if sums[row] else statistics[1:]).sum()
        # One number that is the largest or the smallest may well be Max's own.
        sure = sums[row] or hits > 1 or _equal(X[row], statistics[1:2]).any()
        found[row] = sure and hits > np.count_nonzero(X[row]) / 2
    # Rows with one label are all totals or none: one "Total hip" can add up by chance.
    return found & ~pd.Series(labels).isin(labels[sums & ~found]).to_numpy()


def _equal(shown: ndarray, candidates: list | ndarray) -> ndarray:
    """Which numbers, 0 aside, equal a candidate but for the rounding that a spreadsheet shows."""
    rounded = [np.round(candidates, digits) for digits in (0, 1, 2, 9)]
    return np.isclose(shown, rounded, rtol=1e-5, atol=0).any(axis=(0, 1)) & (shown != 0)
