"""Copies that get in each other's way."""

import pytest
from faults.rig import failing, playing
from helpers import lines

import rollcage

pytestmark = pytest.mark.integration

SHORT = {"steps": 3000, "envs": 3, "ppo": {"rollout": 64}, "quiet": True}


def play_until_all_work(rig, rollouts=2000):
    return next(played for _ in range(rollouts) if (played := rig.next()).tape.ticks_played.all())


@pytest.mark.parametrize("copies", [1, 2])
def test_a_process_that_a_fault_has_spoiled_is_replaced(tmp_path, copies):
    args = {"at": 20, "copy": "{copy}", "only": 0}
    with playing(tmp_path, "Spoils", args, copies=copies, patience=0) as rig:
        rig.next(), rig.next()
        play_until_all_work(rig)
    assert [event["message"].split(": ")[1] for event in rig.events()] == [
        "the window closed",
        "the engine is in a bad state",
        "the engine is in a bad state",
    ]


@pytest.mark.parametrize("fault", ["raises", "segfaults"])
def test_an_engine_that_allows_one_copy_per_process_gets_a_worker_for_each(tmp_path, fault):
    with playing(tmp_path, "OnePerProcess", {"fault": fault}, copies=3, ticks=256) as rig:
        play_until_all_work(rig)
        faults = len(rig.events())
        rig.restart()
        assert rig.next().tape.ticks_played.all() and len(rig.events()) == faults
    assert any("a worker of its own" in text for text in rig.said)


@pytest.mark.parametrize("name", ["ClassState", "one_instance"])
def test_copies_that_share_state_in_a_process_each_get_their_own(tmp_path, name):
    run = rollcage.train(failing(name), out=tmp_path, workers=1, **SHORT | {"steps": 6000})
    assert run.mean_return > 0.9 and "workers: 3\n" in (tmp_path / "config.yaml").read_text()
    assert "disturb each other" in lines(tmp_path / "events.jsonl")[0]["message"]


def test_copies_that_cannot_be_kept_apart_are_refused_unless_the_user_insists(tmp_path):
    server = {"env": failing("OneServer"), "env_args": {"file": str(tmp_path / "server")}, "workers": 1}
    for options in (server, {"env": failing("ClassState"), "workers": 0}):
        with pytest.raises(rollcage.InputError, match=r"(?s)share one game.*--envs 1.*check_copies"):
            rollcage.train(out=tmp_path / "run", **SHORT, **options)
    insisting = SHORT | server | {"steps": 384, "faults": {"check_copies": False}}
    assert rollcage.train(out=tmp_path / "run", **insisting).steps >= 384


def test_separate_copies_that_ignore_their_seed_are_left_alone(tmp_path):
    rollcage.train(failing("Unseeded"), out=tmp_path, workers=0, **SHORT | {"steps": 192})
    assert not lines(tmp_path / "events.jsonl")
