"""From text, as people type it, to numbers and dates."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

SAMPLE = 200  # cells that are enough to tell what a column holds
NO_NUMBER = re.compile(r"[-–—?.]?|#?n/?a|n\.a\.|nan|null|<na>|#[a-z/0]+[!?]", re.I)
CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|Rs\.?|kr\.?"
NUMBER = re.compile(
    rf"(?P<sign>[-+(])? ?(?P<before>{CURRENCY})? ?(?P<minus>-)?"
    rf"(?P<digits>[.,]?\d[\d.,'’ ]{{0,40}}?(?:[eE][-+]?\d+)?) ?"
    rf"(?P<after>{CURRENCY}|%|(?!°?[NSEW]$)°?[^\W\d]{{1,6}}\.?)?(?P<end>[-)])?"
)
# The digits that can be written with each decimal mark. India groups digits in twos.
STYLES = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other}'’ ]\d\d\d?)*[{other}'’ ]\d{{3}})"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}
CODE = re.compile(r"0\d{2,}|\+\d[\d ]{8,}|\d{16,}")  # zips, phones and long ids would lose digits
GUARDED = re.compile(r"""^'(?=[-+=@\d])(.*)|^="(.*)"$""", re.S)  # so that Excel keeps it as text
PLAINER = str.maketrans("−\xa0\u202f", "-  ")


def tidy(text: str) -> str:
    """A cell without the spaces round it, and without the marks that guard it from Excel."""
    text = text.strip()
    return GUARDED.sub(r"\1\2", text) if text[:1] in "'=" else text


def number(text: str, mark: str) -> tuple[float, str]:
    """The text's value and its unit, given the decimal mark. The value is NaN if it has none."""
    parts = NUMBER.fullmatch(text.translate(PLAINER))
    if not parts or not STYLES[mark].fullmatch(parts["digits"]) or CODE.fullmatch(text):
        return (0, "") if re.fullmatch(f"(?:{CURRENCY}) *-", text) else (np.nan, "")  # accounts
    value = float(re.sub(rf"[^-+\deE{mark}]", "", parts["digits"]).replace(",", "."))
    negative = parts["sign"] in ("-", "(") or parts["minus"] or parts["end"]
    return -value if negative else value, parts["before"] or parts["after"] or ""


def is_number(text: str) -> bool:
    """Whether the text is a number with either decimal mark, and no letters for a unit."""
    readings = (number(tidy(text), mark) for mark in STYLES)
    return any(value == value and not unit.islower() for value, unit in readings)


def is_word(text: str) -> bool:
    """Whether the text is neither a number nor one of the usual signs that there is none."""
    return not (NO_NUMBER.fullmatch(text.strip()) or is_number(text))


def marks_shown(columns: Iterable[Iterable[str]]) -> str:
    """The decimal mark that more columns show, a point if they tie, or nothing if none does."""
    votes: Counter = Counter()
    for texts in columns:
        marked = map(tidy, islice(filter(re.compile(r"\d[.,]\d").search, texts), SAMPLE // 4))
        fitting = ([m for m in STYLES if not np.isnan(number(text, m)[0])] for text in marked)
        votes.update(
            mark for mark, _ in Counter(m[0] for m in fitting if len(m) == 1).most_common(1)
        )
    return max(STYLES, key=votes.__getitem__) if votes else ""


def as_numbers(cells: pd.Series, mark: str) -> pd.Series | None:
    """The cells' values, with NaN for any that has none; or None if they are not amounts."""
    if cells.dtype.kind in "iuf":
        return cells

    def read(cell: object) -> tuple[float, str]:
        if not isinstance(cell, str):
            return (cell, "") if isinstance(cell, float) else number(str(cell), ".")
        if mark:
            return number(tidy(cell), mark)
        point, comma = (number(tidy(cell), either) for either in ".,")
        if abs(point[0] - comma[0]) > 0:
            raise ValueError(
                f"In column {cells.name!r}, {cell} could mean {point[0]:g} or {comma[0]:g}. Give "
                "read_table decimal='.' or decimal=',' to say which is the decimal mark."
            )
        return comma if np.isnan(point[0]) else point

    some = cells.iloc[cells.notna().argmax() :].head(50 * SAMPLE).dropna().unique()[:SAMPLE]
    some = [cell for cell in some if not NO_NUMBER.fullmatch(str(cell))]
    if not some or np.isnan([read(cell)[0] for cell in some]).mean() > 0.8:
        return None
    codes, distinct = pd.factorize(cells)
    values, units = map(np.array, zip(*map(read, distinct.tolist()), strict=True))
    currencies = [unit for unit in set(units) if re.fullmatch(CURRENCY, unit)]
    usual = Counter(units[~np.isnan(values)]).most_common(1)[0][0]
    fitting = [usual, *currencies, *[""] * (usual != "%")]  # 0.09 among percentages is unclear
    values = np.where(np.isin(units, fitting), values, np.nan)
    numbers = pd.Series(np.append(values, np.nan)[codes], cells.index, name=cells.name)
    return numbers if len(currencies) < 2 else None


def strays(cells: pd.Series, numbers: pd.Series, codes: float = 0) -> pd.Series | None:
    """The cells that are not numbers; or None if there are too many for a column of numbers.

    A word says that there is no number, but a cell with a digit may be a code such as 1011A. So
    only `codes` of those are allowed.
    """
    if cells.dtype.kind in "iuf":
        return cells.iloc[:0]
    odd = cells[numbers.isna().to_numpy() & cells.notna().to_numpy()].astype(str)
    words = odd[[not NO_NUMBER.fullmatch(cell.strip()) for cell in odd]] if len(odd) else odd
    count = numbers.count()
    few = len(words) <= max(1, count / 4) or numbers.nunique() > 5 * words.nunique()
    return odd if few and count > len(words) and words.str.contains(r"\d").sum() <= codes else None


def missing_note(name: object, cells: pd.Series) -> list[str]:
    """A note on cells that count as missing, if there are any."""
    examples = ", ".join(repr(str(cell)[:30]) for cell in cells.unique()[:3])
    note = f"{name}: {len(cells):,} cell(s) are not numbers, and count as missing ({examples})."
    return [note] if len(cells) else []


def date_readings(cells: pd.Series) -> list[pd.Series]:
    """The ways in which all the cells are dates: none, one, or two as for 01/02/2024."""
    first = str(cells.iloc[cells.notna().argmax()])
    orders = [False] if first[:4].isdecimal() else [False, True]
    with warnings.catch_warnings(action="ignore"):
        forms = {guess_datetime_format(first, dayfirst=order) or "" for order in orders}
    tried = (
        pd.to_datetime(cells, format=form, errors="coerce", utc="%z" in form)
        for form in forms
        if "%Y" in form and len(form) > 2 and not first.isdecimal()
    )
    return [dates for dates in tried if dates.count() == cells.count()]
