"""Opening users' files, and saving files so that no work is lost."""

import os
import shutil
from os import PathLike
from pathlib import Path
from secrets import token_hex

Place = str | PathLike


def existing(path: Place, megabytes: int) -> Path:
    """The path of a file that is there, and is neither empty nor too large."""
    if not isinstance(path, str | PathLike):
        raise TypeError(f"Give the path of a file, not a {type(path).__name__}.")
    path = Path(path).expanduser()
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Give the path of a file in it.")
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file called {path.name!r} in {path.absolute().parent}. Check its name "
            "and its ending, or upload it there."
        )
    size = path.stat().st_size
    if not size:
        raise ValueError(f"{path.name} is empty. Save or download it again.")
    if size > megabytes * 1e6:
        raise ValueError(f"{path.name} is {size / 1e6:,.0f} MB, and the limit is {megabytes} MB.")
    return path


def save(path: Place, content: bytes, ending: str, overwrite: bool) -> Path:
    """Save the content, unless that would lose what is there."""
    path = Path(path).expanduser()
    if path.suffix.lower() != ending:
        raise ValueError(f"This is saved as a {ending} file. Call it {path.stem}{ending}.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent} to save in. Make it first.")
    if not overwrite and path.exists() and path.read_bytes() not in (b"", content):
        raise FileExistsError(
            f"{path} exists and is different. Choose another name, or pass overwrite=True."
        )
    write_whole(path, content)
    return path


def write_whole(path: Path, content: bytes) -> None:
    """Write a draft and then rename it, so that the file appears whole or not at all."""
    path = path.resolve()
    draft = path.with_name(f".{token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)  # a private file stays private
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
