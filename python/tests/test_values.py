"""Python's own values go in, and come out."""

import itertools
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy
import pandas
import pyarrow
import pytest

import numgame

SOLVER = numgame.Solver()


@pytest.mark.parametrize(
    "hand",
    [
        (13, 7, 5, 2),
        "K 7 5 2",
        ["K", "7", 5.0, Decimal("2.00")],
        [Fraction(26, 2), numpy.int8(7), numpy.float32(5), numpy.str_("2")],
        numpy.array([13, 7, 5, 2], dtype="uint64"),
        numpy.array([13.0, 7, 5, 2]),
        pandas.Series([13, 7, 5, 2], index=[9, 8, 7, 6]),
    ],
)
def test_every_form_of_a_hand_gives_the_same_answer(hand):
    assert numgame.solve(hand, numpy.int64(33)) == numgame.solve([13, 7, 5, 2], 33)


def test_numbers_stay_exact():
    big = 10**60 + 1
    assert (
        numgame.solve([big, Fraction(1, 3), Decimal("0.1")], 30 * big, goal="exact").value
        == 30 * big
    )
    assert numgame.check([big, 2], 1, f"{big} / 2").made == Fraction(big, 2)


@pytest.mark.parametrize("hand", [4444, "4444", [44, 44], [4, 4, 4, 4]])
def test_a_digit_game_reads_digits(hand):
    assert numgame.check(hand, 33, "4! + 4 + √4/.4", game="four-fours")


@pytest.mark.parametrize(
    ("hand", "target", "error", "cause"),
    [
        ([], 1, ValueError, "no numbers"),
        (itertools.repeat(1), 1, ValueError, "more than 64"),
        ([1, "two"], 1, ValueError, "`two` is not a number"),
        ([10**100_000], 1, ValueError, "100 digits"),
        ([Decimal("1e999999999")], 1, ValueError, "100 digits"),
        ([0.1], 1, ValueError, "0.1 may be inexact"),
        ([2.0**53], 1, ValueError, "may be inexact"),
        ([float("nan")], 1, ValueError, "NaN"),
        ([True], 1, TypeError, "not bool"),
        ([numpy.True_], 1, TypeError, "not bool"),
        ([None], 1, TypeError, "not NoneType"),
        ([[1, 2]], 1, TypeError, "not list"),
        (b"12", 1, TypeError, "not bytes"),
        ({1: 2}, 1, TypeError, "not dict"),
        (3388, 24, TypeError, "not int"),
        ([1], None, ValueError, "no target"),
        ([1], Fraction(1, 2), ValueError, "only the goal `exact`"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_puzzle_names_its_cause(hand, target, error, cause):
    with pytest.raises(error, match=cause):
        numgame.solve(hand, target)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("\ud83d <answer>4*6</answer>", None),
        (b"\xff <answer>4*6</answer>", None),
        ([{"role": "assistant", "content": [{"text": "<answer>4*6</answer>"}]}], None),
        (" " * 10**6 + "<answer>4*6</answer>", None),
        ("<answer>" + "(" * 10**6, "syntax"),
        ("<answer>" + "9" * 10**6, "wrong-numbers"),
        (["<answer>4*6</answer>", "<answer>6*4</answer>"], "syntax"),
        ([{"role": "user", "content": "<answer>4*6</answer>"}], "no-answer"),
        *[(odd, "no-answer") for odd in ["", "\0", None, float("nan"), pandas.NA, [], {}, int]],
    ],
    ids=itertools.count(),
)
def test_no_reply_raises(reply, reason):
    verdict = numgame.check([4, 6], 24, reply, extract="marked")
    assert (verdict.valid, verdict.reason) == (reason is None, reason)


def test_a_list_of_steps_is_one_answer():
    assert numgame.check([7, 5, 3], 32, numpy.array(["7*5=35", "35-3=32"]))
    assert numgame.check([7, 5, 3], 32, ["7*5=36", "36-3=32"]).reason == "wrong-step"


def test_batches_agree_with_single_calls():
    table = numpy.random.default_rng(1).integers(1, 14, (8500, 2))
    targets = pandas.Series(table.sum(axis=1) + 3, index=range(8500, 0, -1))
    expected = [SOLVER.solve(hand, target) for hand, target in zip(table, targets, strict=True)]
    lists = table.tolist()
    for hands in (
        table,
        pandas.DataFrame(table),
        pandas.Series(lists),
        pyarrow.array(lists),
        iter(lists),
    ):
        assert SOLVER.solve_many(hands, targets) == expected
    replies = pandas.Series([answer.expression for answer in expected])
    verdicts = SOLVER.check_many(table, targets, replies)
    assert verdicts == list(map(SOLVER.check, table, targets, replies))
    assert {verdict.reason for verdict in verdicts} == {None, "wrong-value", "no-answer"}
    assert SOLVER.solve_many([], []) == []


@pytest.mark.parametrize(
    ("hands", "targets", "replies", "cause"),
    [
        ([[1], [2]], [1], ["", ""], "hands and targets differ in length"),
        ([[1]], 1, ["", ""], "hands and replies differ in length"),
        ([[1], [0.5]], 1, ["", ""], "row 1: the float 0.5"),
        ([[1]], 1, "1", "replies must have an item for each row"),
    ],
)
def test_a_bad_batch_names_its_cause(hands, targets, replies, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        SOLVER.check_many(hands, targets, replies)


@pytest.mark.parametrize(
    "result",
    [numgame.solve([13, 7, 5, 2], 33), numgame.solve([1], 2), numgame.check([7, 2], 3, "7 / 2")],
)
def test_results_are_frozen_values(result):
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy), repr(copy)) == (result, hash(result), repr(result))
    assert bool(result) == (getattr(result, "value", None) == 34)
    with pytest.raises(AttributeError):
        result.valid = True
