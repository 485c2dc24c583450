"""From a CSV file or a workbook to a grid of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .values import is_number

UNPACKED_MEGABYTES, MOST_COLUMNS, MOST_CELLS = 500, 2000, 20_000_000
HEAD = 1000  # rows from which the layout is worked out
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods begin, and xls
# What spreadsheets write. With every encoding to choose from, chardet takes José for Thai.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1250 cp1251 cp1252 cp1253 gb18030 cp932"


def as_utf8(path: Path, content: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """A file's text in UTF-8, and a note if its own encoding is a guess."""
    options: dict = {"max_bytes": len(content), "include_encodings": ENCODINGS.split()}
    name = encoding or chardet.detect(content, **options)["encoding"] or "utf-8"
    try:
        text = content.decode(name).removeprefix("\ufeff")
        if text[:99].lstrip().startswith(("<!", "<?", "<html", "{", "[{", "[\n")) or "\0" in text:
            raise UnicodeError("it has markup, or NUL characters")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"{path.name} is not a table in plain text, or is in an unusual encoding ({error}). "
            "Save it as .xlsx or as CSV (UTF-8), or name its encoding, as in encoding='cp1254'."
        ) from None
    guessed = not (encoding or "utf" in name.lower() or text.isascii())
    word = guessed and re.search(r"\w{0,9}[^\0-\x7f]\w{0,9}", text)
    advice = "If that is wrong, name the encoding, as in encoding='cp1252'."
    notes = [f"The text was read as {name}, as in {word[0]!r}. {advice}"] if word else []
    return text.encode(), notes


def workbook_as_csv(
    path: Path, content: bytes, sheet: str | None, decimal: str | None
) -> tuple[bytes, str | None]:
    """One sheet's values as CSV text, and their decimal mark if they have one."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content[:2] == b"PK" else []
        if sum(part.file_size for part in parts) > UNPACKED_MEGABYTES * 1e6:
            raise ValueError(f"{path.name} unpacks to more than {UNPACKED_MEGABYTES} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(f"{path.name} has no sheet {sheet!r}. It has {book.sheet_names}.")
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = [sheet] if sheet else shown
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{path.name} cannot be read as a workbook: it is cut short, has a password, or is "
            f"another kind of file ({error}). Save it again as .xlsx or .csv."
        ) from None
    largest = max(sheets, key=lambda one: one.height * one.width)
    tables = [s.name for s in sheets if s.width > 1 and s.height > min(5, largest.height / 4)]
    if len(tables) > 1:
        raise ValueError(f"{path.name} has tables in {tables}. Choose one: sheet={tables[0]!r}.")
    _check_size(path.name, largest.total_height, largest.total_width)
    rows = largest.to_python(skip_empty_area=False, preserve_errors=True)

    def typed(cell: Any) -> str:
        if isinstance(cell, float):
            return f"{cell:.15g}".replace(".", decimal or ".")  # Excel shows 15 digits too
        return str(cell).upper() if isinstance(cell, bool) else str(getattr(cell, "value", cell))

    csv.writer(text := io.StringIO()).writerows(map(typed, row) for row in rows)
    fractions = any(isinstance(cell, float) and cell % 1 for row in rows for cell in row)
    return text.getvalue().encode(), decimal or ("." if fractions else None)


def _check_size(name: str, height: int, width: int) -> None:
    if width > MOST_COLUMNS or height * width > MOST_CELLS:
        raise ValueError(
            f"{name} has {height:,} rows and {width:,} columns. The limits are "
            f"{MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells."
        )


def is_blank(row: list[str]) -> bool:
    return not "".join(row).strip()


def _regularity(start: str, separator: str) -> float:
    """How much like a table the start of a text is, when it is cut at this separator."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        lines = islice(io.StringIO(start, newline=""), 200)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows += (row for row in reader if not is_blank(row))
    width, count = Counter(map(len, rows or [[""]])).most_common(1)[0]
    if width == 1 or (len(rows[0]) == 1 and all(is_number(",".join(r)) for r in rows[1:])):
        return 0.1 if separator == ";" else 0  # one column, in which a comma may be a decimal mark
    if separator == " ":  # only if nothing else will do, and only for numbers: names hold spaces
        return 0.2 * (count >= len(rows) - 1 and all(any(map(is_number, row)) for row in rows[1:9]))
    return count / len(rows)


class Grid:
    """UTF-8 text that is cut into rows and cells. `head` holds the first rows."""

    def __init__(self, name: str, text: bytes, separator: str | None) -> None:
        self.name, self.text, start = name, text, text[:200_000].decode(errors="ignore")
        self.separator = separator or max("\t;|, ", key=lambda one: _regularity(start, one))
        # Spaces belong to a cell, unless they stand between a separator and an opening quote.
        spaced = re.search(rf'^[^"\n]*{re.escape(self.separator)} +"', start, re.M)
        self.options: dict = {"delimiter": self.separator}
        self.options["skipinitialspace"] = self.separator == " " or bool(spaced)
        self.head = [row for *_, row in islice(self._rows(), HEAD)]
        self.start = self.width = 0  # the number of rows above the body, and of cells in each

    def _rows(self) -> Iterator[tuple[int, int, list[str]]]:
        """Each row's number, last line and cells. Unlike pandas, this notices a stray quote."""
        lines, number = io.TextIOWrapper(io.BytesIO(self.text), "utf-8", newline=""), 0
        reader = csv.reader(lines, strict=True, **self.options)
        try:
            for number, row in enumerate(reader, 1):
                yield number, reader.line_num, row
        except csv.Error:
            raise ValueError(
                f'In {self.name}, row {number + 1} opens a quote (") that does not end with its '
                'cell. Remove it, or put the cell in quotes and double ("") those inside.'
            ) from None

    def begin(self, start: int, header: list[str]) -> list[str]:
        """Take the body to begin at this row, and check its rows. Returns notes on odd ones."""
        text, lengths = self.text, [len(row) for row in self.head[start:] if not is_blank(row)]
        usual, height = (
            Counter(lengths).most_common(1)[0][0],
            _count(text, "\n") or _count(text, "\r"),
        )
        self.start, self.width, named = start, max(usual, len(header)), len(header) or usual
        _check_size(self.name, height, self.width)
        even = b'"' not in text and _count(text, self.separator) == (usual - 1) * height
        notes, breaks = [], 0
        for number, line, row in islice(self._rows(), start, HEAD if even else None):
            if line > number + breaks:  # a cell has a line break in it
                breaks = line - number
                if any(
                    "\n" in cell and cell.count(self.separator) >= usual - 1 > 0 for cell in row
                ):
                    notes.append(f'Row {number} may be several rows, joined by stray quotes (").')
            if len(row) == named:
                continue
            if is_blank(row):
                self.width = max(self.width, len(row))
                continue
            count = f"row {number} has {len(row)} cells and the header has {named}"
            if len(row) > named and (len(row) > usual or not is_blank(row[named:])):
                raise ValueError(
                    f"In {self.name}, {count}. Look for a doubled separator, a missing name, or a "
                    "value with a separator in it, which needs quotes."
                )
            if 1 < len(row) < min(usual, named):
                if line > height:
                    raise ValueError(f"{self.name} stops in its last row. Was it cut short?")
                notes.append(f"Where {count}, the last cells count as empty.")
        _check_size(self.name, height, self.width)
        return notes[:3]

    def body(self, numeric: list[int], decimal: str, path: Path | None = None) -> pd.DataFrame:
        """The rows below the header, as text. Those `numeric` columns that can be are numbers.

        Given the `path` of a file that holds this very text, pandas reads it on several threads.
        """
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                path or io.BytesIO(self.text),
                compression=None,
                skiprows=self.start,
                names=range(self.width),
                dtype={j: object for j in range(self.width) if j not in numeric},
                decimal=decimal or "\x01",  # while the mark is unknown, only whole numbers are safe
                keep_default_na=False,
                na_values=[""],
                skip_blank_lines=False,
                **self.options,
            )
        bare = [j for j in numeric if cells[j].dtype.kind in "if"]
        return cells if bare == numeric else self.body(bare, decimal, path)


def _count(text: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(character)))
