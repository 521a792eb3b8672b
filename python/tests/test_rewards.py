"""Each reward function, called as its trainer calls it."""

import pickle
from functools import partial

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
    ],
)
@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<think>hm</think>\n<answer>-3 + 7*5</answer><|endoftext|>", 1.0),
        ("<answer>7+5+3</answer>", 0.1),
        ("<answer>7**5**7**5</answer>", 0.1),
        ("<answer>no solution</answer>", 0.1),
        ("7*5-3", 0.0),
    ],
)
def test_verl(prompt, reply, score):
    text = prompt + reply
    assert rewards.compute_score(solution_str=text, ground_truth=TRUTH) == score
    assert rewards.compute_score("countdown", text, TRUTH, None, reward_router_address="") == score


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
