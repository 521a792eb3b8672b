"""Reward functions with the signatures that verl, TRL and reasoning-gym call.

Each takes scores, rules and ways of reading as keywords, from a trainer's settings or from
`functools.partial`:

>>> from functools import partial
>>> strict = partial(compute_score, format_score=0.0, game="24")
>>> strict(solution_str="<answer>4 + 6</answer>", ground_truth={"numbers": [4, 6]})
0.0
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ._core import KEYWORDS, Solver, Verdict, puzzle_in

if TYPE_CHECKING:
    from ._core import _Extract

__all__ = ["SOLVER", "compute_score", "correctness", "score_and_accuracy", "score_answer"]

SOLVER = Solver(game="countdown-ml", fixed_effort=True, threads=1)
"""Only a claim of no solution needs a search. One that it leaves unproven counts as wrong."""

_READINGS = ("extract", "after", "working")
_KNOWN = (*KEYWORDS, *_READINGS, "correct_score", "format_score", "missing_score", "solver")
_NO_HAND = "no field holds the hand; give it a usual name, such as `numbers`"

# The start of the assistant's turn, with any line by which the prompt opens a thought for it.
_END_OF_PROMPT = re.compile(r"(?:Assistant:|<\|im_start\|>assistant)(?:\n?[^\n<]*\n?<think>)?")


def _settled(base: Solver, options: tuple[tuple[str, str], ...], others: tuple[str, ...]) -> Solver:
    for keyword in others:
        for meant in get_close_matches(keyword.lower(), _KNOWN, n=1, cutoff=0.75):
            raise TypeError(f"{keyword} is no keyword of a reward; did you mean {meant}?")
    keywords: dict[str, Any] = {**base.__getnewargs_ex__()[1], **dict(options)}
    return Solver(**keywords) if options else base


_settled_before: Callable[..., Solver] = lru_cache(maxsize=64)(_settled)


def _settings(base: Solver, keywords: Mapping[str, Any]) -> tuple[Solver, dict[str, Any]]:
    """The solver and the reading that the keywords ask for. A trainer's own ones are left alone."""
    options, others, reading = [], [], {}
    for keyword, value in keywords.items():
        if keyword in _READINGS:
            reading[keyword] = value
        elif keyword not in KEYWORDS:
            others.append(keyword)
        elif value is not None:
            options.append((keyword, str(value)))
    return _settled_before(base, tuple(options), tuple(others)), reading


def _without_prompt(text: str) -> str:
    # The pattern alone would take longer over a reply than grading it does.
    return _END_OF_PROMPT.split(text, maxsplit=1)[-1] if "ssistant" in text else text


def _puzzle(row: object) -> tuple[Any, Any]:
    puzzle = puzzle_in(row)
    if puzzle is None:
        raise ValueError(_NO_HAND)
    return puzzle


def _is_column(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _tier(verdict: Verdict, correct: float, wrong: float, missing: float) -> float:
    if verdict.valid:
        return correct
    return missing if verdict.reason == "no-answer" else wrong


def score_and_accuracy(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | str | None = None,
    extra_info: object = None,
    *,
    correct_score: float = 1.0,
    score: float | None = None,
    format_score: float = 0.1,
    missing_score: float = 0.0,
    extract: _Extract | None = "tags",
    solver: Solver = SOLVER,
    **keywords: object,
) -> dict[str, float]:
    """For verl, which would report a bare score as the accuracy.

    Without `data_source`, as TinyZero calls it, the text may start with the prompt. `score` is
    TinyZero's name for `correct_score`.

    >>> score_and_accuracy("countdown", "<answer>4 + 6</answer>", {"nums": [4, 6], "target": 24})
    {'score': 0.1, 'acc': 0.0}
    """
    if ground_truth is None:
        raise TypeError("a reward needs ground_truth, with the numbers and the target")
    solver, reading = _settings(solver, keywords)
    if data_source is None and isinstance(solution_str, str) and not reading.get("after"):
        solution_str = _without_prompt(solution_str)
    verdict = solver.check(*_puzzle(ground_truth), solution_str, extract=extract, **reading)
    earned = _tier(verdict, correct_score if score is None else score, format_score, missing_score)
    return {"score": earned, "acc": float(verdict.valid)}


def compute_score(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | str | None = None,
    extra_info: object = None,
    **keywords: Any,
) -> float:
    """For TinyZero: the score of `score_and_accuracy`, with the same keywords.

    >>> truth = {"numbers": [7, 5, 3], "target": 32}
    >>> replies = ["<answer>7*5-3</answer>", "<answer>7+5+3</answer>", "hmm"]
    >>> [compute_score(solution_str=reply, ground_truth=truth) for reply in replies]
    [1.0, 0.1, 0.0]
    """
    return score_and_accuracy(data_source, solution_str, ground_truth, **keywords)["score"]


def correctness(
    completions: Iterable[object],
    *,
    correct_score: float = 1.0,
    format_score: float = 0.0,
    missing_score: float = 0.0,
    extract: _Extract | None = "marked",
    solver: Solver = SOLVER,
    **keywords: Any,
) -> list[float | None]:
    """For TRL. Completions are strings or chats, and the columns have the usual field names.

    A row with no hand belongs to another task. It gets `None`, which TRL skips.

    >>> correctness(["<answer>4 * 6</answer>", "24", "Hi"], nums=[[4, 6], [4, 6], None], target=24)
    [1.0, 0.0, None]
    """
    replies = list(completions)
    single = {name: value for name, value in keywords.items() if not _is_column(value)}
    solver, reading = _settings(solver, single)
    columns = {name: value for name, value in keywords.items() if name not in single}
    for name in single.keys() - _KNOWN:
        columns[name] = [single[name]] * len(replies)
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]
    puzzles = [puzzle_in(row) for row in rows]
    if replies and not any(puzzles):
        raise ValueError(_NO_HAND)
    if len(puzzles) != len(replies):
        raise ValueError("the completions and the columns differ in length")
    ours = {at: puzzle for at, puzzle in enumerate(puzzles) if puzzle and puzzle[0] is not None}
    hands, targets = ([puzzle[part] for puzzle in ours.values()] for part in (0, 1))
    verdicts = solver.check_many(
        hands, targets, [replies[at] for at in ours], extract=extract, **reading
    )
    scores = (_tier(verdict, correct_score, format_score, missing_score) for verdict in verdicts)
    return [next(scores) if at in ours else None for at in range(len(replies))]


def score_answer(
    answer: str | None,
    entry: Mapping[str, Any],
    *,
    correct_score: float = 1.0,
    format_score: float | None = None,
    missing_score: float = 0.01,
    solver: Solver = SOLVER,
    **keywords: object,
) -> float:
    """For reasoning-gym's `countdown` and `puzzle24`, with their tiers.

    A wrong answer that has a value gets `format_score`: 0.05 in the first, and 0.01 in the second.

    >>> entry = {"metadata": {"numbers": [4, 6], "target": 24}}
    >>> [score_answer(answer, entry) for answer in ["4 * 6", "4 + 6", "4 *", None]]
    [1.0, 0.05, 0.01, 0.01]
    """
    solver, reading = _settings(solver, keywords)
    numbers, target = _puzzle(entry["metadata"])
    is_puzzle24 = target is None
    verdict = solver.check(numbers, 24 if is_puzzle24 else target, answer, **reading)
    if verdict.valid:
        return correct_score
    if verdict.made is None:
        return missing_score
    if format_score is not None:
        return format_score
    return missing_score if is_puzzle24 else 0.05
