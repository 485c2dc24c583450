"""Write a table and its labels as CSV, with every cell as it was typed."""

import re

import numpy as np
import pandas as pd
from numpy import ndarray
from pandas.util import hash_pandas_object

from .layout import unique_names
from .parsing import Grid
from .values import NUMBER, PLAINER


class Original(str):
    """A file's name, and what the file said. It travels with a table, in its `attrs`.

    It is a string because pandas compares `attrs`, and writes them as JSON.
    """

    grid: Grid
    table: pd.DataFrame  # as it was read, but indexed by the rows of the grid's body
    columns: list[int]  # the grid's column for each of the table's
    header: list[str]  # their names, as typed
    aside: list[int]  # the rows that were left out
    mark: str  # the decimal mark, if the file showed one

    def __deepcopy__(self, _: dict) -> "Original":
        return self

    def __reduce__(self) -> tuple:
        return str, (str(self),)  # a pickle of a few columns must not carry the whole file


def as_csv(table: pd.DataFrame, labels: pd.Series) -> bytes:
    """The table's cells, and a last column of labels."""
    original, index = table.attrs.get("original"), table.index
    original = original if isinstance(original, Original) else None
    rows = len(table if original is None else original.table)
    numbered = index.names == [None] and index.dtype.kind == "i" and index.isin(range(rows)).all()
    table = table if numbered else table.reset_index(allow_duplicates=True)
    mark = (original and original.mark) or "."
    header = list(map(str, table.columns))
    cells = pd.DataFrame({j: _written(table.iloc[:, j], mark) for j in range(len(header))})
    cells[len(header)] = _written(labels, mark)
    if original is not None:
        cells = _as_typed(cells, header, table, original)
    header.append(unique_names([*header, "segment"])[-1])
    # A spreadsheet that writes semicolons expects them too.
    separator = ";" if original and original.grid.separator == ";" else ","
    text = cells.map(_disarmed).to_csv(
        sep=separator, header=list(map(_disarmed, header)), index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")


def _written(column: pd.Series, mark: str) -> ndarray:
    texts = column.astype(str).tolist()
    if column.dtype.kind == "f":
        texts = [str(text).removesuffix(".0").replace(".", mark) for text in texts]
    return np.where(column.isna(), "", np.array(texts, object))


def _disarmed(cell: str) -> str:
    """The cell, with ' before it if a spreadsheet would run it as a formula."""
    text = cell.strip()
    if text[:1] not in "=+-@" or re.fullmatch(r"[-+]*", text):
        return cell
    return cell if NUMBER.fullmatch(text.translate(PLAINER)) else f"'{cell}"


def _as_typed(
    cells: pd.DataFrame, header: list[str], table: pd.DataFrame, original: Original
) -> pd.DataFrame:
    """Put back the file's text wherever the value is unchanged, and the rows that were left out."""
    read, typed = original.table, original.grid.body([], ".")[original.columns].fillna("")
    sources = {}  # a column is known by its name or, if it has been renamed, by its position
    for j, name in enumerate(table.columns):
        if name in read:
            sources[j] = read.columns.get_loc(name)
            header[j] = original.header[sources[j]]
        elif j < read.shape[1] and read.columns[j] not in table:
            sources[j] = j
    rows = _rows_in(read.iloc[:, list(sources.values())], table.iloc[:, list(sources)])
    for j, source in sources.items():
        now, then = (
            column.to_numpy(object, na_value=None)
            for column in (table.iloc[:, j], read.iloc[rows, source])
        )
        text = typed.iloc[read.index[rows], source].to_numpy(object)
        cells[j] = np.where((now == then) & (rows >= 0), text, cells[j])
    if len(sources) < read.shape[1] or not np.array_equal(rows, range(len(read))):
        return cells  # the file's totals have no place in a part of it, or in another order
    aside = typed.iloc[original.aside, list(sources.values())].set_axis(list(sources), axis=1)
    aside.index = read.index.searchsorted(original.aside) - 0.5
    return pd.concat([cells, aside]).sort_index(kind="stable").fillna("")


def _rows_in(read: pd.DataFrame, table: pd.DataFrame) -> ndarray:
    """The position in the file of each row, or -1. The user may have sorted and renumbered them."""
    by_label = pd.RangeIndex(len(read)).get_indexer(table.index)
    same = [j for j in range(read.shape[1]) if table.iloc[:, j].isin(read.iloc[:, j]).all()]
    if not same:
        return by_label
    then, now = (hash_pandas_object(t.iloc[:, same], index=False).to_numpy() for t in (read, table))
    distinct, first = np.unique(then, return_index=True)
    by_content = np.append(first, -1)[pd.Index(distinct).get_indexer(now)]
    return np.where(
        ((then[by_label] == now) & (by_label >= 0)) | (by_content < 0), by_label, by_content
    )
