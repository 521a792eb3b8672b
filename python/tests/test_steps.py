"""Steps, solutions, difficulty and audits give what the command gives."""

import json
import pickle
from fractions import Fraction

import pandas
import pyarrow
import pytest

import numgame

GAME = numgame.Solver(game="24")


def test_a_solved_record_has_the_commands_fields(command):
    record = json.loads(command("3 3 8 8 -g 24 --steps --all --count --difficulty --format json"))
    for answer in GAME.solve("3 3 8 8"), GAME.solve_many(["3 3 8 8"])[0]:
        assert (list(answer.steps), answer.exact) == (record["steps"], record["exact"])
    assert GAME.solutions("3 3 8 8") == record["solutions"]
    assert GAME.difficulty("3 3 8 8") == record["difficulty"]
    assert (GAME.solutions("1 1 1 1"), GAME.difficulty("1 1 1 1")) == ([], None)
    assert len(GAME.solutions([1, 2, 3, 4], distinct="algebra")) == 4
    assert numgame.Solver().solutions([3, 4, 5], 18) == []
    assert numgame.solve([3, 4, 5], 18).exact is False


def test_moves_are_the_commands(command):
    records = map(json.loads, command("moves 4 5 6 10 -g 24 --format json").splitlines())
    expected = [(r["step"], tuple(map(Fraction, r["left"])), r["reachable"]) for r in records]
    assert [(move.step, move.left, move.reachable) for move in GAME.moves("4 5 6 10")] == expected


def test_labels_survive_a_batch_and_a_pickle():
    [verdict] = GAME.check_many([[4, 5, 6, 10]], 24, ["10-4=6, 5*6=31"], label_steps=True)
    labels = [(step.step, step.legal, step.left, step.reachable) for step in verdict.steps]
    assert labels == [("10-4=6", True, (5, 6, 6), True), ("5*6=31", False, None, None)]
    assert (verdict.first_bad_step, verdict.reason) == (2, "wrong-step")
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_limit_leaves_a_label_unproven(endless):
    solver = numgame.Solver(time_limit=0.05)
    assert solver.moves(*endless)[0].reachable is None
    verdict = solver.check(*endless, "101 + 103 = 204", label_steps=True)
    assert (verdict.steps[0].reachable, verdict.first_bad_step) == (None, None)
    assert solver.audit(*zip(endless)) == ["stopped"]
    with pytest.raises(numgame.Stopped):
        solver.solutions(*endless)


@pytest.mark.parametrize("table", [list, pandas.DataFrame, pyarrow.Table.from_pylist])
def test_a_frame_serves_wherever_rows_do(table):
    hands = [[4, 6], [6, 4], [1, 1], [3, 8]]
    rows = table([{"id": "x", "task": {"nums": hand, "goal": 24}} for hand in hands])
    earlier = table([{"Cards": "8 3", "target": 24}])
    solver = numgame.Solver()
    assert solver.audit(rows, earlier=earlier) == [None, "duplicate", "unsolvable", "leaked"]
    assert solver.solve_many(rows) == solver.solve_many(hands, 24)
    assert solver.check_many(rows, None, ["4*6"] * 4) == solver.check_many(hands, 24, ["4*6"] * 4)
    [only] = GAME.generate(1, size=2, from_=[3, 4, 6, 8], exclude=earlier)
    assert sorted(only["numbers"]) == [4, 6]


def test_a_result_says_when_it_rests_on_a_limit():
    solver = numgame.Solver(goal="exact", factorial=True)
    results = [
        solver.solve([9, 9], 5),
        solver.check([9, 9], 5, "No solution"),
        solver.reach([9, 9], range="1..9"),
        solver.solutions([9, 9], 5),
        solver.audit([[9, 9]], 5),
    ]
    assert [result.max_step for result in results] == [10**38] * 5
    assert solver.solve([1, 1], 5).max_step is numgame.reach([9, 9]).max_step is None
    assert numgame.solve([1], 100, use="repeat", ops="+-").max_numbers == 64


def test_results_pickled_with_fewer_fields_still_open():
    answer = pickle.loads(
        b"\x80\x02cnumgame\nAnswer\n(X\x06\x00\x00\x00solvedK\x18X\x05\x00\x00\x004 * 6NNt\x81."
    )
    assert (answer.value, answer.expression, answer.steps) == (24, "4 * 6", None)


def test_blanks_are_dealt_filled_and_marked(command):
    records = command("generate --blanks --unique -n 5 --seed 1 --format json").splitlines()
    rows = numgame.generate(5, seed=1, blanks=True, unique=True)
    assert rows == list(map(json.loads, records))
    solver = numgame.Solver()
    for row in rows:
        [line] = solver.fillings(row["template"])
        assert line == numgame.fill(row["template"]) == f"{row['expression']} = {row['target']}"
        assert solver.check_filling(row["template"], f"Answer: {line}", extract="marked")
    assert GAME.fill("_ + _ * _", [2, 4, 4], place_brackets=True) == "(2 + 4) * 4 = 24"
    assert numgame.fill("1 _ 1 = 5") is None
    with pytest.raises(ValueError, match=r"needs a number here \(column 5\)"):
        numgame.fill("1 _ = 5")
