"""Times the installed package on one thread, beside the usual grader. Prints a Markdown table."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy

import numgame
from numgame import rewards

ROUNDS = 7
ENDLESS = [101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167], 10**22 + 9


def usual_grader(numbers: list[int], target: int, reply: str) -> bool:
    """A regular expression and `eval`, as training code does it."""
    answers = re.findall(r"<answer>(.*?)</answer>", reply, re.DOTALL)
    if not answers:
        return False
    answer = answers[-1].strip()
    if sorted(int(number) for number in re.findall(r"\d+", answer)) != sorted(numbers):
        return False
    if not re.fullmatch(r"[\d+\-*/().\s]+", answer):
        return False
    try:
        return bool(abs(eval(answer, {"__builtins__": {}}) - target) < 1e-5)
    except (SyntaxError, ArithmeticError):
        return False


def graded_set(count: int) -> tuple[list[list[int]], list[int], list[str]]:
    """Replies of 650 characters; every other answer misses its target."""
    rows = numgame.generate(count, seed=1, game="countdown-ml", size=4)
    thought = "<think>" + "Let me try 12 + 7 = 19, and then 19 * 3 = 57. That is too far off. " * 10
    ends = [f"</think>\n<answer>{row['expression']}</answer>" for row in rows]
    return (
        [row["numbers"] for row in rows],
        [row["target"] + at % 2 for at, row in enumerate(rows)],
        [thought[: 650 - len(end)] + end for end in ends],
    )


def fastest(work: Callable[[], object]) -> float:
    """The CPU seconds of the best round."""

    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(ROUNDS))


def import_seconds() -> float:
    script = "import time; t = time.perf_counter(); import numgame; print(time.perf_counter() - t)"
    return min(
        float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(ROUNDS)
    )


def signal_delay() -> float:
    """The longest wait for Ctrl-C to end a search."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    delays = []
    for after in 0.01, 0.1, 1.0, 3.0:
        due = time.perf_counter() + after
        signal.setitimer(signal.ITIMER_REAL, after)
        try:
            numgame.solve(*ENDLESS)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - due)
    return max(delays)


def main() -> None:
    solver = numgame.Solver(game="countdown-ml", threads=1)
    hands, targets, replies = graded_set(20_000)
    rows = list(zip(hands, targets, replies, strict=True))
    verdicts = solver.check_many(hands, targets, replies, extract="tags")
    assert [verdict.valid for verdict in verdicts] == [usual_grader(*row) for row in rows]

    graders: dict[str, Callable[[], object]] = {
        "a regular expression and `eval`": lambda: [usual_grader(h, t, r) for h, t, r in rows],
        "`numgame.check`": lambda: [numgame.check(h, t, r, extract="tags") for h, t, r in rows],
        "`Solver.check`": lambda: [solver.check(h, t, r, extract="tags") for h, t, r in rows],
        "`Solver.check_many`": lambda: solver.check_many(hands, targets, replies, extract="tags"),
        "`rewards.compute_score`": lambda: [
            rewards.compute_score(solution_str=r, ground_truth={"numbers": h, "target": t})
            for h, t, r in rows
        ],
    }
    seconds = {name: fastest(work) / len(rows) for name, work in graders.items()}
    usual = next(iter(seconds.values()))
    print("| Work | Time | Rate |\n|---|---|---|")
    for name, each in seconds.items():
        print(f"| {name} | {each * 1e6:.2f} µs | {1 / each:,.0f} a second, {usual / each:.1f}x |")

    table = numpy.random.default_rng(1).integers(1, 14, (500_000, 4))
    for game in "24", None:
        solve_many = numgame.Solver(game=game, threads=1).solve_many
        each = fastest(partial(solve_many, table, 24)) / len(table)
        rules = f"game {game}" if game else "default rules"
        print(f"| `Solver.solve_many`, {rules} | {each * 1e6:.2f} µs | {1 / each:,.0f} a second |")
    each = fastest(lambda: [answer.expression for answer in solve_many(table, 24)]) / len(table)
    print(f"| the same, reading each expression | {each * 1e6:.2f} µs | {1 / each:,.0f} a second |")
    print(f"| `import numgame` | {import_seconds() * 1e3:.1f} ms | |")
    if os.name == "posix":
        print(f"| Ctrl-C in a search, at worst | {signal_delay() * 1e3:.0f} ms | |")


if __name__ == "__main__":
    main()
