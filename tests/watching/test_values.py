"""The values that the page is sent, against hand-worked ones. Each stored run's critic is given simple weights."""

import contextlib
import math
from unittest import mock

import numpy as np
import pytest
from watching.rig import stored_run

import rollcage
from rollcage.runs.checkpoints import Checkpoints
from rollcage.watching.pacer import Pacer
from rollcage.watching.watch.game import TabGame
from rollcage.watching.watch.load import Load
from rollcage.watching.watch.playback import Playback
from rollcage.watching.watch.runs import WatchedRun
from rollcage.watching.watch.sources import EpisodeSource, PolicySource

# Under each, rewards were divided by 3.
PPO_RETURNS = {"returns.mean": 0, "returns.variance": 9}
REPLAY_RETURNS = {"returns.count": 10, "returns.squares": 90, "returns.largest": 1}
UNSCALED = {"encoder.stats.0.mean": 0, "encoder.stats.0.scale": 1}


def run_with(kind, folder, changes):
    """A dictionary as a change sets those entries of a tensor, and zeroes the rest."""
    checkpoints = Checkpoints(stored_run(kind, folder))
    checkpoint = checkpoints.with_training()
    training = checkpoint.training["main"]
    for name, change in changes.items():
        arrays = training if name in training else checkpoint.policies["main"].arrays
        arrays[name] = np.zeros_like(arrays[name])
        for index, value in change.items() if isinstance(change, dict) else [(..., change)]:
            arrays[name][index] = value
    checkpoints.save(checkpoint)
    return WatchedRun(folder, kind)


def views_of(source, count):
    page = mock.Mock()
    playback = Playback(source, page, Pacer(page, [1]), Load())
    for _ in range(count):
        playback.handle({"do": "step", "by": 1})
    return [call.args[1] for call in page.publish.call_args_list]


def decisions(run, episodes):
    """Each of the first recorded episodes, with the view of each of its decisions."""
    table = run.episodes.read_on(60)
    for episode in list(rollcage.read_episodes(run.path))[:episodes]:
        source = EpisodeSource(run, table, table.episode(episode.id), TabGame(None, 0), "latest", note="")
        yield episode, views_of(source, len(episode.rewards))


def test_ppos_value_reads_the_stacked_frames(tmp_path):
    critic = {"critic.0.w": {(3, 0): 1, (0, 1): 1}, "critic.0.b": 0, "critic.1.w": {0: 2, 1: -1}, "critic.1.b": 1}
    run = run_with("ppo", tmp_path, critic | PPO_RETURNS | UNSCALED)
    episode, views = next(each for each in decisions(run, 8) if np.ptp(each[0].observations[:-2, 0]))
    now = episode.observations[:-1, 0]
    before = np.append(0, now[:-1])
    assert [view["value"] for view in views] == pytest.approx(3 * (2 * np.tanh(now) - np.tanh(before) + 1), abs=1e-3)


def test_a_central_critics_value_reads_the_partners_observation_too(tmp_path):
    """Both see [1, 0, 0]. The critic's inputs are the agent's own, and then each agent's."""
    critic = {"critic.0.w": {(0, 0): 0.25, (6, 0): 0.5}, "critic.0.b": 0, "critic.1.w": {0: 2}, "critic.1.b": 1}
    unscaled = UNSCALED | {"world.stats.0.mean": 0, "world.stats.0.scale": 1}
    run = run_with("agents", tmp_path, critic | PPO_RETURNS | unscaled)
    with contextlib.closing(TabGame(None, 0)) as game:
        game.open(run, game.find(run))
        [view] = views_of(PolicySource(run, game, run.checkpoint("latest"), "latest", None), 1)
    assert view["value"] == pytest.approx(3 * (2 * math.tanh(0.75) + 1), abs=1e-3)


def test_sacs_value_is_the_lower_critics_for_the_action_taken(tmp_path):
    """Each critic gives a value, and what each arrow adds: 1.5 or 0.5 by the first, and 1 or 2 by the second."""
    critics = {"critic0.1.w": 0, "critic0.1.b": [1, 0.5, -0.5], "critic1.1.w": 0, "critic1.1.b": [2, -1, 0]}
    run = run_with("sac", tmp_path, critics | REPLAY_RETURNS)
    shown = {(int(episode.actions["arrow"][0]), view["value"]) for episode, [view] in decisions(run, 8)}
    assert shown == {(0, 3.0), (1, 1.5)}


def test_dqns_values_are_the_states_plus_each_advantage_less_their_mean(tmp_path):
    heads = {"value.w": 0, "value.b": 4, "actor.1.w": 0, "actor.1.b": [1, 2, 6]}
    run = run_with("dqn", tmp_path, heads | REPLAY_RETURNS)
    [(episode, views)] = decisions(run, 1)
    for action, view in zip(episode.actions, views, strict=True):
        assert [option["value"] for option in view["actions"][0]["options"]] == [6, 9, 21]
        assert view["value"] == [6, 9, 21][action]


def test_dreamers_value_is_the_mean_of_its_bins(tmp_path):
    """A quarter of the odds is on the tenth bin above zero, and the rest on zero. Rewards were divided by 0.5."""
    logits = np.full(255, -100.0)
    logits[[127, 137]] = math.log(3), 0
    run = run_with("dreamer", tmp_path, {"critic.out.w": 0, "critic.out.b": logits, "largest_reward": 0.5})
    [(_, views)] = decisions(run, 1)
    assert views[0]["value"] == pytest.approx(0.5 * math.expm1(20 * 10 / 127) / 4, abs=1e-4)
