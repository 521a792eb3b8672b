"""Reward functions with the signatures that verl, TRL and reasoning-gym call.

Change a score, or the rules, with `functools.partial`:

>>> from functools import partial
>>> strict = partial(compute_score, format_score=0.0, solver=Solver(game="24", time_limit=1))
>>> strict(solution_str="<answer>4 + 6</answer>", ground_truth={"numbers": [4, 6]})
0.0
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._core import Solver, Verdict, puzzle_in

if TYPE_CHECKING:
    from ._core import _Extract

__all__ = ["SOLVER", "compute_score", "correctness", "score_answer"]

SOLVER = Solver(game="countdown-ml", time_limit=0.25, threads=1)
"""Only a claim of no solution needs a search. One that is not proven in time counts as wrong."""

_ENDS_OF_PROMPT = ("Assistant:", "<|im_start|>assistant")


def _tier(verdict: Verdict, correct: float, wrong: float, missing: float) -> float:
    if verdict.valid:
        return correct
    return missing if verdict.reason == "no-answer" else wrong


def compute_score(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | None = None,
    extra_info: object = None,
    *,
    correct_score: float = 1.0,
    score: float | None = None,
    format_score: float = 0.1,
    missing_score: float = 0.0,
    extract: _Extract | None = "tags",
    solver: Solver = SOLVER,
    **rest: object,
) -> float:
    """For verl and TinyZero. The text may start with the prompt.

    `score` is TinyZero's name for `correct_score`.

    >>> truth = {"numbers": [7, 5, 3], "target": 32}
    >>> replies = ["<answer>7*5-3</answer>", "<answer>7+5+3</answer>", "hmm"]
    >>> [compute_score(solution_str=reply, ground_truth=truth) for reply in replies]
    [1.0, 0.1, 0.0]
    """
    if ground_truth is None:
        raise TypeError("compute_score needs ground_truth, with the numbers and the target")
    text = solution_str if isinstance(solution_str, str) else ""
    after = min((end for end in _ENDS_OF_PROMPT if end in text), key=text.find, default=None)
    verdict = solver.check(*puzzle_in(ground_truth), solution_str, extract=extract, after=after)
    return _tier(verdict, correct_score if score is None else score, format_score, missing_score)


def correctness(
    completions: Iterable[object],
    *,
    correct_score: float = 1.0,
    format_score: float = 0.0,
    missing_score: float = 0.0,
    extract: _Extract | None = "marked",
    solver: Solver = SOLVER,
    **columns: object,
) -> list[float]:
    """For TRL. Completions are strings or chats, and the columns have the usual field names.

    >>> correctness(["<answer>4 * 6</answer>", "24"], nums=[[4, 6]] * 2, target=[24, 24])
    [1.0, 0.0]
    """
    verdicts = solver.check_many(*puzzle_in(columns), completions, extract=extract)
    return [_tier(verdict, correct_score, format_score, missing_score) for verdict in verdicts]


def score_answer(
    answer: str | None,
    entry: Mapping[str, Any],
    *,
    correct_score: float = 1.0,
    format_score: float | None = None,
    missing_score: float = 0.01,
    solver: Solver = SOLVER,
) -> float:
    """For reasoning-gym's `countdown` and `puzzle24`, with their tiers.

    A wrong answer that has a value gets `format_score`: 0.05 in the first, and 0.01 in the second.

    >>> entry = {"metadata": {"numbers": [4, 6], "target": 24}}
    >>> [score_answer(answer, entry) for answer in ["4 * 6", "4 + 6", "4 *", None]]
    [1.0, 0.05, 0.01, 0.01]
    """
    numbers, target = puzzle_in(entry["metadata"])
    is_puzzle24 = target is None
    verdict = solver.check(numbers, 24 if is_puzzle24 else target, answer)
    if verdict.valid:
        return correct_score
    if verdict.made is None:
        return missing_score
    if format_score is not None:
        return format_score
    return missing_score if is_puzzle24 else 0.05
