"""Each reward function, called as its trainer calls it."""

import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy
import pytest

import numgame
from numgame import rewards

TRUTH = {"numbers": numpy.array([7, 5, 3]), "target": numpy.int64(32)}


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "User: answer like <answer> (1 + 2) / 3 </answer>.\nAssistant: ",
        "<|im_start|>user\nlike <answer>1</answer><|im_end|>\n<|im_start|>assistant\n",
        "User: like <answer> 1 </answer>.\nAssistant: Let me solve this step by step.\n<think>",
        "<|im_start|>user\n<answer>1</answer><|im_start|>assistant\nStep by step.\n<think>",
    ],
)
@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<think>hm</think>\n<answer>-3 + 7*5</answer><|endoftext|>", 1.0),
        ("so 32.\n<answer>7*5-3</answer>\nUser: thanks\nAssistant: welcome", 1.0),
        ("<answer>7+5+3</answer>", 0.1),
        ("<answer>7**5**7**5</answer>", 0.1),
        ("<answer>no solution</answer>", 0.1),
        ("<answer>7*5-3</answer>? No.</think>", 0.0),
        ("7*5-3", 0.0),
    ],
)
def test_tinyzero_passes_the_prompt_and_verl_does_not(prompt, reply, score):
    if prompt or "Assistant:" not in reply:
        assert rewards.compute_score(solution_str=prompt + reply, ground_truth=TRUTH) == score
    assert rewards.compute_score("countdown", reply, TRUTH, None, reward_router_address="") == score
    assert rewards.score_and_accuracy("countdown", reply, TRUTH) == {
        "score": score,
        "acc": score // 1,
    }


def test_a_thought_earns_nothing():
    replies = [r"<think>\boxed{7*5-3} no</think>7+5+3", "<think>Assistant: <answer>7*5-3</answer>"]
    assert rewards.correctness(replies, reward_model=[{"ground_truth": TRUTH}] * 2) == [0.0, 0.0]
    assert [rewards.compute_score("countdown", reply, TRUTH) for reply in replies] == [0.0, 0.0]


def test_the_manuals_verl_settings_name_a_function_that_takes_them():
    page = (Path(__file__).parents[2] / "docs/training.md").read_text(encoding="utf-8")
    settings = dict(re.findall(r"reward\.custom_reward_function\.(\S+)=(\S+)", page))
    assert settings.pop("path") == f"pkg://{rewards.__name__}"
    reward = getattr(rewards, settings.pop("name"))
    keywords = {key.removeprefix("reward_kwargs."): float(text) for key, text in settings.items()}
    result = reward("countdown", "<answer>7+5+3</answer>", TRUTH, {}, **keywords)
    assert result == {"score": 0.05, "acc": 0.0}


def test_keywords_are_obeyed_or_refused():
    reply, truth = "<answer>7*5</answer>", {"numbers": [7, 5, 3], "target": 35}
    calls = [
        partial(rewards.compute_score, "countdown", reply, truth),
        lambda **more: rewards.correctness([reply], nums=[[7, 5, 3]], target=[35], **more)[0],
        partial(rewards.score_answer, reply, {"metadata": truth}, extract="tags"),
    ]
    for call in calls:
        assert call() < call(use="any") == 1.0 > call(use="any", working=True)
        for near_miss in "fromat_score", "usage", "in-order", "Game":
            with pytest.raises(TypeError, match="did you mean"):
                call(**{near_miss: 0})
        with pytest.raises(ValueError, match="choose from all, any"):
            call(use="some")


def test_a_puzzle_is_found_as_the_command_finds_it():
    truth = {"Nums": "7 5 3", "Target_Value": 32}
    for stored in truth, json.dumps(truth), {"task": truth}, {"task": json.dumps(truth)}:
        assert rewards.compute_score("countdown", "<answer>7*5-3</answer>", stored) == 1.0
    with pytest.raises(ValueError, match="equally likely"):
        rewards.compute_score("countdown", "", {"a": truth, "b": truth})


def test_load_changes_no_reward():
    truth = {"numbers": [83, 12, 47, 5, 91, 66, 28, 39], "target": 1162712451}
    assert numgame.solve(**truth, goal="exact").status == "none"
    claim = partial(rewards.compute_score, "countdown", "<answer>No solution</answer>")
    with ThreadPoolExecutor(32) as pool:
        assert set(pool.map(claim, [truth] * 32)) == {1.0}


@pytest.mark.parametrize("name", ["correct_score", "score"])
def test_verl_takes_the_top_score_by_either_name(name):
    assert rewards.compute_score(None, "<answer>7*5-3</answer>", TRUTH, **{name: 5.0}) == 5.0


def test_trl():
    texts = ["<answer>7*5-3</answer>", r"\boxed{7*5-3}", "<answer>32</answer>", ""]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    columns = {"prompts": [""] * 4, "trainer_state": object(), "score": [9] * 4}
    columns |= {"Cards": ["7 5 3"] * 4, "target_value": [32] * 4}
    for completions in texts, chats:
        assert rewards.correctness(completions=completions, **columns) == [1.0, 1.0, 0.0, 0.0]
    with pytest.raises(ValueError, match="no field holds the hand"):
        rewards.correctness(texts, prompts=texts)


def test_reasoning_gym():
    answers = ["6*4*1*1", "6*4", "6+4+1+1", "6*4/(1-1)", "hello", " ", None]
    countdown = {"metadata": {"numbers": [6, 4, 1, 1], "target": 24}}
    puzzle24 = {"metadata": {"numbers": [6, 4, 1, 1]}}
    assert [rewards.score_answer(a, countdown) for a in answers] == [1.0, 0.05, 0.05] + [0.01] * 4
    assert [rewards.score_answer(a, puzzle24) for a in answers] == [1.0] + [0.01] * 6


def test_scores_and_rules_can_be_changed():
    solver = numgame.Solver(game="24", ops="+^")
    reward = partial(rewards.correctness, correct_score=2, missing_score=-1, solver=solver)
    reward = pickle.loads(pickle.dumps(reward))
    assert reward(["Answer: 2^4+8", "Answer: 2*8+4", ""], nums=[[2, 4, 8]] * 3) == [2, 0, -1]


def test_a_claim_on_a_big_hand_does_not_stall(endless):
    truth = dict(zip(["numbers", "target"], endless, strict=True))
    claim = "<answer>no solution</answer>"
    assert rewards.compute_score(solution_str=claim, ground_truth=truth) == 0.1
    assert rewards.compute_score(solution_str=claim, ground_truth={"nums": [1], "target": 2}) == 1.0
