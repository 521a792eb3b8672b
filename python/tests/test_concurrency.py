"""One solver is right in threads, in forked and spawned workers, and after a signal."""

import multiprocessing
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import numgame

SOLVER = numgame.Solver(threads=2)
ROWS = range(1, 2001)


def graded(k):
    return SOLVER.check([k, 2], 2 * k, f"{k} * 2" if k % 2 else f"{k} / 2").valid


def doubled(k):
    """A batch, so that it needs the solver's threads."""
    return [answer.value for answer in SOLVER.solve_many([[k, 2]] * 3, 2 * k)]


def assert_right(each):
    assert list(each(graded, ROWS)) == [k % 2 == 1 for k in ROWS]
    assert list(each(doubled, ROWS[:50])) == [[2 * k] * 3 for k in ROWS[:50]]


def test_threads():
    with ThreadPoolExecutor(8) as pool:
        assert_right(pool.map)


def test_a_thread_with_a_small_stack():
    usual = threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(numgame.check, [7], 7, "(" * 256 + "7" + ")" * 256).result()
            assert pool.submit(numgame.solve, [1, 2, 3, 4, 5, 6], 720).result()
    finally:
        threading.stack_size(usual)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes(method):
    assert_right(map)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert_right(lambda work, rows: pool.map_async(work, rows).get(120))


def test_a_pickled_solver_keeps_its_keywords():
    solver = pickle.loads(pickle.dumps(numgame.Solver(game="24", time_limit=2.5)))
    assert repr(solver) == "Solver(game='24', time_limit=2.5)"
    assert solver.solve([1, 1, 1, 1]).status == "none"


@pytest.mark.parametrize(
    "call",
    [
        lambda hand, target: SOLVER.solve(hand, target),
        lambda hand, target: SOLVER.check(hand, target, "no solution"),
        lambda hand, target: SOLVER.solve_many([hand] * 500, target),
        lambda hand, target: SOLVER.check_many([hand] * 500, target, ["no solution"] * 500),
        lambda hand, target: SOLVER.reach(hand),
        lambda hand, target: SOLVER.generate(1, size=14, from_=hand, targets=10**18, unique=True),
    ],
)
def test_a_signal_handlers_exception_ends_the_call(call, endless):
    def give_up(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGINT, give_up)
    # The timer runs only if the call lets go of the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(TimeoutError):
            call(*endless)
    finally:
        signal.signal(signal.SIGINT, before)
    assert_right(map)
