"""The kmeans-teach command."""

import argparse
import sys
from pathlib import Path

from . import marks
from .copies import Copied, copy_lessons, has_been_used, lessons
from .editions import NO_SOLUTIONS, SOLVED
from .launcher import launch


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["copy"]:
        copy(arguments[1:])
    elif arguments[:1] == ["progress"]:
        progress(arguments[1:])
    else:
        start(arguments)


def copy(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "kmeans-teach copy", description="Copy the lessons that DIR lacks. Nothing is overwritten."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    editions = parser.add_mutually_exclusive_group()
    for edition, does in [(SOLVED, "the answer key"), (NO_SOLUTIONS, "no solutions")]:
        editions.add_argument(
            f"--{edition}", dest="edition", action="store_const", const=edition, help=does
        )
    options = parser.parse_args(arguments)
    _copy(options.folder, options.edition)


def progress(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "kmeans-teach progress",
        description="Count the exercises passed in saved notebooks. None of their code is run.",
    )
    parser.add_argument("folders", metavar="DIR", type=Path, nargs="+", help="a learner or a class")
    print(marks.report([folder.expanduser() for folder in parser.parse_args(arguments).folders]))


def start(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "kmeans-teach",
        usage="%(prog)s [--dir DIR] [JupyterLab options]\n"
        "       %(prog)s copy DIR [--solved | --no-solutions]\n"
        "       %(prog)s progress DIR...",
        description="Copy the lessons that your folder lacks, then open JupyterLab there. "
        "Nothing is overwritten. `copy` does the same without opening JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--dir", type=Path, default="my_work", help="your folder (default: my_work)"
    )
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and not for_jupyter[0].startswith("-"):
        parser.error(f"unknown command {for_jupyter[0]!r}. To choose a folder, use --dir.")
    report, first = _copy(options.dir), lessons()[0].name
    print("Starting JupyterLab. Leave this window open, and press Ctrl+C here to stop.", flush=True)
    # A newcomer lands in the first lesson. For anyone else JupyterLab restores their tabs.
    launch(report.folder, None if has_been_used(report.folder) else first, for_jupyter)


def _copy(folder: Path, edition: str | None = None) -> Copied:
    try:
        report = copy_lessons(folder.expanduser(), edition)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Choose another folder.")
    print(report)
    return report
