"""Keywords mean what the command's flags mean."""

import ast
import json
import re
from functools import partial
from pathlib import Path

import pytest

import numgame


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("-g countdown-ml --steps", {"game": "countdown-ml", "steps": True}),
        ("-g countdown --large 2", {"game": "countdown", "large": 2}),
        ("-g 24 --difficulty hard --unique", {"game": 24, "difficulty": "hard", "unique": True}),
        ("--targets 1..3,50 --difficulty", {"targets": [range(1, 4), 50], "difficulty": True}),
        ("--size 2 --factorial --unsolvable", {"size": 2, "factorial": True, "unsolvable": True}),
        ("-g 24 --unsolvable", {"game": "24", "unsolvable": True}),
        (
            "--size 2..3 --from 1,2,3,9 --targets 5..20 --ops=+^",
            {"size": "2..3", "from_": [1, 2, 3, 9], "targets": range(5, 21), "ops": "+^"},
        ),
    ],
)
def test_generate_gives_the_records_of_the_command(command, flags, keywords):
    records = command(f"generate -n 5 --seed 1 --format json {flags}").splitlines()
    assert numgame.generate(5, seed=1, **keywords) == list(map(json.loads, records))


def test_excluded_puzzles_are_not_dealt():
    deal = {"size": 2, "from_": range(1, 4), "targets": 4}
    first, second = numgame.generate(2, **deal)
    for excluded in first, (first["numbers"], 4):
        [only] = numgame.generate(1, exclude=[excluded], **deal)
        assert sorted(only["numbers"]) == sorted(second["numbers"])
    with pytest.raises(ValueError, match="2"):
        numgame.generate(3, **deal)


@pytest.mark.parametrize(
    ("hand", "target", "keywords"),
    [
        ([2, 5], 32, {"ops": "^"}),
        ([9], 6, {"sqrt": True, "factorial": True}),
        ([1, 2], 21, {"concat": True, "any_order": True}),
        ([4, 4], 10, {"decimal_point": True}),
        ([1], 7, {"use": "repeat"}),
        ([10, 19], 10**19, {"ops": "^", "max_step": 10**19}),
    ],
)
def test_a_wider_rule_reaches_further(hand, target, keywords):
    answer = numgame.solve(hand, target, goal="exact", **keywords)
    assert numgame.check(hand, target, answer.expression, **keywords)
    assert numgame.solve(hand, target, goal="exact").status == "none"


def test_check_wants_the_target_unless_a_goal_is_given():
    assert not numgame.check([4, 6], 23, "4 * 6")
    assert numgame.check([4, 6], 23, "4 * 6", goal="at-least")


def test_limits_stop_a_search(endless):
    assert numgame.solve(*endless, time_limit="50ms").status == "stopped"
    assert numgame.Solver(time_limit=0.05).solve_many(*zip(endless))[0].status == "stopped"
    assert numgame.check(*endless, "no solution", time_limit=0.05).reason == "stopped"
    with pytest.raises(numgame.Stopped, match="memory limit"):
        numgame.reach(endless[0], memory_limit="10M")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: numgame.Solver(gaol="exact"), "gaol: .* is not a rule option"),
        (lambda: numgame.Solver(goal="best"), "choose from at-least"),
        (lambda: numgame.Solver(game="countdown", negation=True), "negative steps"),
        (lambda: numgame.Solver(time_limit=-1), "time_limit: give seconds"),
        (lambda: numgame.Solver(memory_limit=5), "memory_limit: give bytes"),
        (lambda: numgame.Solver(threads=0), "threads: give a number"),
        (lambda: numgame.check([1], 1, "1", extract="all"), "not a way to extract"),
        (lambda: numgame.reach([1], goal="nearest"), "only in exact hits"),
        (lambda: numgame.generate(-1), "count: give a whole number"),
        (lambda: numgame.generate(1, size=(3, 4)), "size: write"),
        (lambda: numgame.Solver(any_order=True), "^any_order lifts the order that concat implies"),
        (lambda: numgame.Solver(brackets=False).moves([1], 1), "under brackets=False"),
        (lambda: numgame.Solver(inorder=True), "choose from .* with_ops, ops, in_order"),
        (lambda: numgame.generate(1, distinct="algebra"), "needs unique"),
        (lambda: numgame.Solver().generate(1, sead=1), "sead: generate takes only seed"),
    ],
)
def test_a_bad_keyword_names_its_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


@pytest.mark.parametrize(
    ("name", "call", "more"),
    [
        ("_Options", numgame.Solver, {"time_limit", "memory_limit", "threads", "fixed_effort"}),
        ("_Recipe", partial(numgame.Solver().generate, 1), set()),
    ],
)
def test_the_stubs_name_every_keyword(name, call, more):
    stub = ast.parse(Path(numgame.__file__).with_name("_core.pyi").read_text())
    [fields] = [node.body for node in stub.body if getattr(node, "name", None) == name]
    with pytest.raises((TypeError, ValueError)) as refusal:
        call(unknown=1)
    listed = re.search(r"(\w+, )+\w+$", str(refusal.value))[0]
    assert {field.target.id for field in fields} == {*listed.split(", "), *more}
