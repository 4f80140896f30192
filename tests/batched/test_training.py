"""Whole runs on batches, and on games whose copies keep uneven time."""

import dataclasses

import numpy as np
import pytest
from batched import batch_games as games
from core.support import opened
from helpers import game, invoke, lines

import rollcage
from rollcage.probing.baseline import RandomBaseline
from rollcage.probing.random_play import random_job
from rollcage.settings.yaml_io import read_yaml

pytestmark = pytest.mark.integration


def named(name):
    return game(name, "batched/batch_games.py")


def test_a_batch_learns_in_workers_records_and_is_evaluated(tmp_path):
    args = {"game": "Signal"}
    options = {"env_args": args, "envs": 32, "workers": 2, "record": True, "eval": {"every": 10_000, "episodes": 5}}
    rollcage.train(named("vector"), steps=20_000, out=tmp_path, quiet=True, **options)
    assert rollcage.evaluate(tmp_path, episodes=21).returns == pytest.approx([1] * 21)
    ended = [episode for episode in rollcage.read_episodes(tmp_path) if episode.terminated]
    assert len(ended) > 3500 and {len(episode.actions) for episode in ended} == {5}
    for episode in ended[::50]:
        assert ((episode.rewards > 0) == (episode.observations[:-1].argmax(1) == episode.actions)).all()


@pytest.mark.parametrize("size", [{}, {"num_envs": 3}], ids=["any size", "fixed"])
def test_evaluation_deals_its_matches_out_ahead(tmp_path, size):
    """Each copy's episodes are 2 and 3 steps long by turns, and a copy that is done mustn't play on."""
    rollcage.train(games.vector, steps=64, out=tmp_path, env_args=size, envs=6, workers=0, quiet=True)
    result = rollcage.evaluate(tmp_path, games.vector, episodes=14, envs=6, workers=0)
    assert [total // 10 for total in result.returns] == [3, 6, 3] * 2 + [3, 6] * 4
    assert rollcage.evaluate(tmp_path, games.vector, episodes=2, workers=0).mean_length == 2


def test_a_video_shows_the_first_copy_playing_every_match(tmp_path):
    image = pytest.importorskip("PIL.Image")
    rollcage.train(games.vector, steps=64, out=tmp_path, env_args={"num_envs": 2}, workers=0, quiet=True)
    result = rollcage.evaluate(tmp_path, games.vector, episodes=2, workers=0, video=tmp_path / "a.gif")
    assert result.mean_length == 2.5 and image.open(tmp_path / "a.gif").n_frames > 4


@pytest.mark.parametrize("how", ["raise", "nan"])
def test_a_failed_batch_is_rebuilt_while_the_other_plays_on(tmp_path, how):
    args = {"mark": str(tmp_path / "mark"), "how": how, "num_envs": 4}
    run = rollcage.train(games.FailsOnce, steps=6000, out=tmp_path / "run", env_args=args, workers=0, quiet=True)
    fault, restart = lines(run.path / "events.jsonl")
    assert (run.faults, fault["copy"], restart["event"]) == (1, 0, "restart")
    assert ("gave up" if how == "raise" else "Row 0: Observation 'obs' is nan") in fault["message"]


@pytest.mark.slow
def test_dreamer_takes_a_batch(tmp_path):
    dreamer = {"batch": 2, "length": 8, "horizon": 2, "train_ratio": 1}
    run = rollcage.train(games.vector, "dreamer", 200, tmp_path, workers=0, dreamer=dreamer, quiet=True)
    assert lines(run.path / "metrics.jsonl")[-1]["dreamer/updates"] > 0


def test_check_and_a_gymnasium_id_from_the_command_line():
    printed = invoke("check", "CartPole-v1", "--batched", "--workers", 1, "--seconds", 2).stdout
    assert "VectorEnv" in printed and "in a batch of 64" in printed and "Ready to train" in printed


def test_defaults_suit_a_thousand_copies(tmp_path):
    rollcage.train("CartPole-v1", out=tmp_path, batched=True, envs=1024, workers=0, quiet=True, stop={"mean_return": 0})
    ppo = read_yaml(tmp_path / "config.yaml")["ppo"]
    assert (ppo["rollout"], ppo["minibatch"], ppo["epochs"]) == (32, 2048, 10)


def test_a_copy_that_is_loading_holds_up_nobody_and_loses_nothing(tmp_path):
    args = {"gate": str(tmp_path / "gate"), "copy": "{copy}"}
    with opened(named("Loads"), env_args=args, workers=2) as opened_game:
        job, request = random_job(opened_game.spec, 8)
        job = dataclasses.replace(job, waits_for_resets=False)
        rollouts = opened_game.rollouts(job, 2, 2, (0,))
        played = [rollouts.next(request) for _ in range(3)]
        assert all(rollout.tape.ticks_played.tolist() == [8, 0] for rollout in played)
        (tmp_path / "gate").touch()
        while sum(rollout.tape.ticks_played[1] for rollout in played) < 24:
            played.append(rollouts.next(request))
    lengths = [episode.length for rollout in played for episode in rollout.episodes if episode.copy == 1]
    assert lengths == [5] * 4
    assert sum(rollout.steps for rollout in played) == np.sum([rollout.tape.ticks_played for rollout in played])


@pytest.mark.parametrize(
    ("env", "asked", "stored"),
    [(named("SlowResets"), None, False), (named("SlowResets"), True, True), (game("Signal"), None, True)],
    ids=["slow", "slow, but told to wait", "quick"],
)
def test_only_a_game_with_slow_resets_gives_up_repeating_exactly(tmp_path, env, asked, stored):
    options = {"envs": 2, "ppo": {"rollout": 4}, "faults": {"check_copies": False}, "wait_for_resets": asked}
    rollcage.train(env, steps=8, out=tmp_path, quiet=True, **options)
    assert read_yaml(tmp_path / "config.yaml")["wait_for_resets"] is stored


def test_periodic_evaluation_waits_for_training_episodes_to_end(tmp_path):
    class Long(games.Signal):
        turns = 100

    options = {"envs": 2, "workers": 0, "ppo": {"rollout": 16}, "eval": {"every": 64, "episodes": 1}}
    run = rollcage.train(Long, steps=700, out=tmp_path, quiet=True, **options)
    evaluated = [row["steps"] for row in lines(tmp_path / "metrics.jsonl") if "eval/mean_return" in row]
    assert (run.episodes, evaluated) == (6, [224, 448, 672, 704])
    assert "waits until" in lines(tmp_path / "events.jsonl")[0]["message"]


def test_periodic_evaluation_waits_for_the_ending_of_a_copy_that_is_loading(tmp_path, monkeypatch):
    monkeypatch.setattr(RandomBaseline, "can_play", False)  # only training opens the gate

    class OpensGate(rollcage.Callback):
        def on_update(self, run, metrics):
            if run.steps >= 160:
                (tmp_path / "gate").touch()

    args = {"gate": str(tmp_path / "gate"), "copy": "{copy}"}
    options = {"envs": 2, "wait_for_resets": False, "ppo": {"rollout": 8}, "eval": {"every": 16, "episodes": 1}}
    options |= {"faults": {"check_copies": False}, "callbacks": [OpensGate()]}
    run = rollcage.train(named("Loads"), steps=400, out=tmp_path / "run", env_args=args, quiet=True, **options)
    assert next(row["steps"] for row in lines(run.path / "metrics.jsonl") if "eval/mean_return" in row) > 160
