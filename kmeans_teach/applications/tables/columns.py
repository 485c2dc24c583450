"""Which columns of a cleaned table to use."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .cleaning import names_in
from .values import date_readings

MOST_CATEGORIES = 20
NOUN = "customer|client|user|member|student|patient|employee|account|order|invoice|product|movie"
ID_NAME = re.compile(
    rf"(.* )?(id|uuid|zip|zipcode|postcode|plz|(tele)?phone|mobile)|id .*|(\w+ )?(code|key)"
    rf"|({NOUN}|phone|row|kunden) ?(id|no|nr|number|nummer)|index|unnamed \d+"
)
DATE_NAME = re.compile(r"(.* )?(date|datum|timestamp|joined|signup|created|dob)( at| on)?")


def words(name: object) -> str:
    """A column's name in plain words: CustomerID and customer_id are both "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _unusable(column: pd.Series, declared: bool) -> str:
    """Why k-means can do nothing with a column, or nothing if it can."""
    values, distinct = column.dropna(), column.nunique()
    if values.empty:
        return "empty"
    if distinct == 1 or (values.dtype.kind == "f" and np.ptp(values) < 1e-13 * values.abs().max()):
        return "the same in every row"
    if values.dtype.kind == "f" or declared:
        return ""
    if values.dtype.kind in "mM" or date_readings(values[:200].astype(str)):
        return "dates or times (to use them, turn them into a number of days)"
    many = distinct > MOST_CATEGORIES
    return f"names, codes or free text ({distinct:,} different values)" if many else ""


def _unpromising(column: pd.Series) -> str:
    """Why a column is left out unless it is asked for, or nothing if it is not."""
    x, name = column.dropna(), words(column.name)
    if len(x) < len(column) / 2:
        return f"missing in {1 - len(x) / len(column):.0%} of rows"
    if x.dtype.kind != "f":
        return "names or codes (most rows have their own)" * (x.nunique() > max(2, len(x) / 2))
    if (x != x.round()).any():
        return ""
    digits = 19e6 < x.min() < x.max() < 21e6 and (x % 100 < 32).all() and (x % 1e4 < 1232).all()
    if digits or name == "year" or (DATE_NAME.fullmatch(name) and x.min() > 20_000):
        return "dates or times"
    steps = np.diff(np.sort(x))
    even = steps.min() == steps.max() and len(x) > (3 if steps[0] == 1 else 9)
    packed = steps.min() > 0 and steps.mean() < 2 and len(x) >= 100  # a count with rows taken out
    nameless = name in ("column 1", "rownames") and (np.diff(x) > 0).all()  # as pandas and R write
    return "an identifier" if even or packed or nameless or ID_NAME.fullmatch(name) else ""


def choose_columns(
    table: pd.DataFrame, asked: Any, excluded: Any, declared: Any = None, numbers_only: bool = False
) -> tuple[list, dict]:
    """The columns to use, and the reason for leaving out each of the others."""
    wanted, declared, reasons = names_in(table, asked), names_in(table, declared), {}
    for name, column in table.items():
        named = name in wanted or name in declared
        if asked is None or name in wanted:
            reasons[name] = _unusable(column, name in declared) or (
                "" if named else _unpromising(column)
            )
        else:
            reasons[name] = "not asked for"
        if numbers_only and column.dtype.kind != "f":
            reasons[name] = reasons[name] or "not numbers"
    reasons |= dict.fromkeys(names_in(table, excluded), "held back")
    if all(reasons.values()):
        listed = "; ".join(f"{name}: {why}" for name, why in list(reasons.items())[:20])
        raise ValueError(f"No column can be used ({listed}).")
    return [n for n in reasons if not reasons[n]], {n: why for n, why in reasons.items() if why}


def account_of(used: list, skipped: dict) -> list[str]:
    """Sentences on which columns were used, and why the others were not."""
    left_out = (
        f"Left out {', '.join(str(name) for name in skipped if skipped[name] == why)}: {why}."
        for why in dict.fromkeys(skipped.values())
    )
    return [f"Used: {', '.join(map(str, used))}.", *left_out]
