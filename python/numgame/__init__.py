"""An exact, fast solver, grader and generator for make-a-number puzzles.

Rules and limits are keywords, named after the flags of the `numgame` command. Each function is a
method of `Solver` too, which has more on them. Reward functions are in `numgame.rewards`.
"""

from ._core import (
    VERSION,
    Answer,
    Move,
    Solver,
    Stopped,
    Verdict,
    check,
    fill,
    generate,
    reach,
    solve,
)
from .listing import Listing

__all__ = [
    "Answer",
    "Listing",
    "Move",
    "Solver",
    "Stopped",
    "Verdict",
    "check",
    "fill",
    "generate",
    "reach",
    "solve",
]
__version__ = VERSION
