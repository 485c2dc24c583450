"""What a lesson calls: `check` for exercises, `quiz` for questions, `drive` for learners' runs."""

from typing import TYPE_CHECKING

from .._lazy import exports

if TYPE_CHECKING:
    from .attempts import time_limit as time_limit
    from .checker import check as check
    from .driving import drive as drive
    from .quizzes import quiz as quiz
    from .readiness import check_setup as check_setup

__all__, __getattr__ = exports(
    __name__,
    {
        "attempts": "time_limit",
        "checker": "check",
        "driving": "drive",
        "quizzes": "quiz",
        "readiness": "check_setup",
    },
)
