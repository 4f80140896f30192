"""Supervision, seen through random play."""

import itertools
import os
import signal
import socket
import time

import numpy as np
import pytest
from core.support import opened
from faults.rig import alive, failing, logged_pids, playing, posix_only
from helpers import lines, wait_until

from rollcage.errors import InputError, RunError
from rollcage.policies.scripted import FunctionActor, RandomActor
from rollcage.probing.probe import probe_game
from rollcage.workers import health

pytestmark = posix_only

# The game's fault, the kind it is logged as, and words from the message and from the traceback.
SURVIVED_ANYWHERE = [
    ("raises", "exception", "ConnectionError: the window closed", "in raises"),
    ("exits", "exception", "SystemExit", "in exits"),
    ("wrong_shape", "mismatch", "(7,)", ""),
    ("nan_observation", "bad value", "nan", ""),
    ("infinite_reward", "bad value", "inf", ""),
]
SURVIVED_IN_A_WORKER = [
    ("segfaults", "crash", "SIGSEGV", "in segfaults"),
    ("killed", "crash", "SIGKILL", ""),
    ("cancelled", "crash", "status 1", "CancelledError"),
    ("sleeps", "hang", "a step took more than 0.5 s", "in sleeps"),
    ("spins", "hang", "faults.step_timeout", "in spins"),
    ("freezes", "hang", "hung", ""),
]


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(health, "FIRST_DELAY", 0.01)


def ticks_played(played):
    return played.tape.ticks_played.tolist()


@pytest.mark.parametrize(
    ("workers", "fault", "kind", "message", "trace"),
    [(0, *case) for case in SURVIVED_ANYWHERE] + [(1, *case) for case in SURVIVED_ANYWHERE[:1] + SURVIVED_IN_A_WORKER],
)
def test_a_fault_costs_only_the_episode_in_progress(tmp_path, workers, fault, kind, message, trace):
    log = tmp_path / "log"
    timeout = 0.5 if kind == "hang" else 30
    with playing(tmp_path, "Faulty", {"fault": fault, "log": str(log)}, workers=workers, step_timeout=timeout) as rig:
        first, second = rig.next(), rig.next()
    for played in (first, second):  # twelve good steps: two whole episodes, and two steps of a third
        chunk = played.chunks[0]
        assert played.steps == 12
        assert [episode.length for episode in played.episodes] == [5, 5]
        assert chunk.pieces.end.tolist() == [4, 9, 11]
        assert chunk.pieces.end[chunk.pieces.terminated].tolist() == [4, 9]
        assert chunk.after["obs"][-1].sum() == 1  # the cut episode keeps a good observation to bootstrap from
        assert np.isfinite(chunk.obs["obs"]).all() and np.isfinite(chunk.reward).all()
    assert second.chunks[0].abandoned.all()

    events = rig.events()
    assert [(event["kind"], event["copy"]) for event in events] == [(kind, 0)] * 2
    assert events[0]["where"] in ("step 3 of episode 3", "step 13 of the rollout")
    assert trace in events[0]["traceback"] and "collector.py" not in events[0]["traceback"]
    assert len(rig.said) == 1 and message in rig.said[0] and trace in rig.said[0]
    assert len(rig.events("restart")) == 1
    seeds = [line["seed"] for line in lines(log) if line["event"] == "seeded"]
    assert len(set(seeds)) == len(seeds) == 6  # three episodes in each life


@pytest.mark.parametrize(("fault", "expected"), [("raises", [16, 12, 16, 16]), ("killed", [12, 12, 16, 16])])
def test_an_exception_stops_one_copy_and_a_crash_one_worker(tmp_path, fault, expected):
    with playing(tmp_path, "Faulty", {"fault": fault, "copy": "{copy}", "only": 1}, copies=4, workers=2) as rig:
        assert ticks_played(rig.next()) == expected
    assert [event["copy"] for event in rig.events()] == [1]


def test_the_games_error_is_kept_when_closing_it_hangs(tmp_path):
    with playing(tmp_path, "Faulty", {"on_close": "sleeps"}, reset_timeout=0.5) as rig:
        assert rig.next().steps == 12
    first, second = rig.events()
    assert "the window closed" in first["message"]
    assert second["kind"] == "hang" and "in close" in second["traceback"]


def test_a_worker_killed_between_rollouts_is_replaced(tmp_path):
    log = tmp_path / "log"
    with playing(tmp_path, "Faulty", {"at": None, "log": str(log)}) as rig:
        rig.next()
        os.kill(lines(log)[0]["pid"], signal.SIGKILL)
        assert [rig.next().steps for _ in range(2)] == [0, 16]


def test_time_that_the_trainer_spends_acting_is_not_a_hang(tmp_path):
    class Compiling(RandomActor):
        def step(self, *args):
            time.sleep(0.6)
            return super().step(*args)

    with playing(tmp_path, "Waits", {}, ticks=2, step_timeout=0.3) as rig:
        rig.restart(actor=Compiling(rig.game.spec.roles[0]), acts_in_trainer=True)
        assert ticks_played(rig.next()) == [2]
    assert not rig.events()


def test_retries_back_off_and_then_end_with_the_games_own_error(tmp_path):
    log = tmp_path / "log"
    with (
        pytest.raises(RunError, match=r"(?s)4 times in a row.*the window closed.*in raises"),
        playing(tmp_path, "Faulty", {"at": 1, "log": str(log)}, workers=0, retries=4) as rig,
    ):
        for _ in range(100):
            rig.next()
    built = [line["time"] for line in lines(log) if line["event"] == "built"]
    gaps = [later - earlier for earlier, later in itertools.pairwise(built)]
    assert len(gaps) == 3 and gaps[1] >= 0.25 and gaps[2] >= 0.5


def test_a_game_that_always_crashes_is_given_up_without_trying_every_copy(tmp_path, brisk):
    with (
        pytest.raises(RunError, match="SIGSEGV"),
        playing(tmp_path, "Faulty", {"fault": "segfaults", "at": 1}, copies=32, retries=3) as rig,
    ):
        for _ in range(100):
            rig.next()
    assert len(rig.events()) == 3


def test_a_wrong_shape_in_the_first_steps_is_refused_instead_of_retried():
    with (
        opened(failing("Faulty"), env_args={"fault": "wrong_shape", "at": 2}) as game,
        pytest.raises(InputError, match=r"\(7,\)"),
    ):
        probe_game(game)


def test_games_are_closed_when_a_policy_fails_in_their_worker(tmp_path):
    log = tmp_path / "log"
    with playing(tmp_path, "Faulty", {"log": str(log)}) as rig, pytest.raises(RunError, match="ZeroDivisionError"):
        rig.restart(actor=FunctionActor(rig.game.spec.roles[0], lambda obs: 1 // 0))
        rig.next()
    assert lines(log)[-1]["event"] == "closed"


def test_a_launch_that_hangs_is_given_up(tmp_path):
    with (
        pytest.raises(RunError, match=r"(?s)a launch took.*faults\.launch_timeout"),
        playing(tmp_path, "Faulty", {"fault": "sleeps", "at": 0}, launch_timeout=1, retries=1),
    ):
        pass


def test_a_game_that_has_worked_is_waited_for(tmp_path, brisk):
    switch = tmp_path / "down"
    with playing(tmp_path, "Switched", {"switch": str(switch)}, workers=0, retries=2, patience=600) as rig:
        rig.next()
        switch.touch()
        assert [rig.next().steps for _ in range(5)] == [0] * 5
        switch.unlink()
        assert rig.next().steps == 16


@pytest.mark.parametrize(("workers", "fault"), [(0, "raises"), (1, "segfaults")])
def test_a_copy_that_never_launches_leaves_its_neighbours_playing(tmp_path, brisk, workers, fault):
    args = {"fault": fault, "at": 0, "copy": "{copy}", "only": 2}
    # Rollouts of one tick, so that no copy has time to prove itself between failures.
    with playing(tmp_path, "Long", args, copies=4, workers=workers, ticks=1, retries=3, patience=0) as rig:
        while len(rig.events()) < 4:
            assert ticks_played(rig.next()) == [1, 1, 0, 1]
    assert {event["copy"] for event in rig.events()} == {2}


def test_evaluation_hands_a_dead_copys_matches_to_the_others(tmp_path, brisk):
    with playing(tmp_path, "Faulty", {"at": 1, "copy": "{copy}", "only": 1}, copies=3, workers=0) as rig:
        matches = rig.matches(9)
    assert sorted({match[0].copy for match in matches}) == [0, 2] and len(matches) == 9


def test_evaluation_ends_if_the_game_always_fails_before_a_match_does(tmp_path, brisk):
    with (
        playing(tmp_path, "Long", {"at": 150}, workers=0, patience=0) as rig,
        pytest.raises(RunError, match="the window closed"),
    ):
        rig.matches(1)


def test_a_crashed_games_children_are_dead_before_it_is_rebuilt(tmp_path):
    switch, log = tmp_path / "switch", tmp_path / "log"
    switch.touch()
    with playing(tmp_path, "Launcher", {"switch": str(switch), "log": str(log), "fault": "killed"}) as rig:
        rig.next()
        assert len(logged_pids(log)) == 4 and not alive(logged_pids(log))
        switch.unlink()
        rig.next()
        assert len(alive(logged_pids(log))) == 4
    assert not alive(logged_pids(log))


def test_games_are_closed_at_the_end(tmp_path):
    log = tmp_path / "log"
    with playing(tmp_path, "Faulty", {"at": None, "copy": "{copy}", "log": str(log)}, copies=2) as rig:
        rig.next()
    assert sorted(line["copy"] for line in lines(log) if line["event"] == "closed") == [0, 1]


def free_ports(count):
    """The first of some in a row."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        first = server.getsockname()[1]
        try:
            for port in range(first + 1, first + count):
                socket.create_server(("127.0.0.1", port)).close()
        except (OSError, OverflowError):
            return None
    return first


def test_each_copy_gets_its_own_port(tmp_path):
    first, log = wait_until(lambda: free_ports(3)), tmp_path / "log"
    with playing(tmp_path, "Served", {"port": f"{{copy+{first}}}", "log": str(log)}, copies=3, workers=2) as rig:
        assert ticks_played(rig.next()) == [16] * 3
    assert sorted(line["port"] for line in lines(log)) == [first, first + 1, first + 2]
    assert not rig.events()


@pytest.mark.parametrize(("name", "waits"), [("Waits", True), ("Signal", False)])
def test_only_copies_that_wait_get_more_workers_than_cores(name, waits):
    with opened(failing(name), workers=None) as game:
        workers = game.choose_workers(None, 64, probe_game(game).waits)
        assert workers == 64 if waits else workers <= game.cores
