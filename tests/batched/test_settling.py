"""The pass that completes a rollout's raw tape."""

import numpy as np
import pytest
from batched import batch_games as games
from core.support import opened, playing

from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import REPEATED, SHOWN, TERMINATED, TRUNCATED, UNUSABLE
from rollcage.workers.settling import settle


def settled(endings, stops):
    """Of three ticks and two copies, in which copy c sees 10 × c + t before tick t, and every written final is -1."""
    fields = {
        "obs/obs": np.arange(4.0)[:, None] + [0, 10],
        "final/obs": np.full((3, 2), -1.0),
        "ending": np.uint8(endings).T.copy(),
        "reward": np.ones((3, 2)),
        "player": np.zeros((4, 2), np.int16),
    }
    marks = {"over": np.zeros((3, 2), bool), "cut": np.zeros((3, 2), bool), "stop": np.array([stops])}
    with opened(games.vector) as game:
        settle(game.spec, [fields], marks)
    return {name: array.T.tolist() for name, array in (fields | marks).items()}


def test_finals_come_from_the_tick_after_or_before_and_each_ending_ends_a_match():
    unusable = TERMINATED | REPEATED | UNUSABLE
    tape = settled([[TRUNCATED | SHOWN, 0, TERMINATED | SHOWN], [TRUNCATED, unusable, 0]], stops=[3, 3])
    assert tape["final/obs"] == [[1, -1, 3], [-1, 11, -1]]
    assert tape["ending"] == [[TRUNCATED, 0, TERMINATED], [TRUNCATED, TERMINATED | REPEATED, 0]]
    assert tape["over"] == [[True, False, True], [True, True, False]]


def test_nothing_counts_after_a_copy_has_stopped():
    tape = settled([[0, TERMINATED | SHOWN, 0]] * 2, stops=[1, 3])
    assert tape["ending"] == [[0, 0, 0], [0, TERMINATED, 0]]
    assert tape["over"] == [[False] * 3, [False, True, False]]
    assert tape["reward"] == [[1, 0, 0], [1, 1, 1]]
    assert tape["player"] == [[0, 0, NOBODY, NOBODY], [0] * 4]


@pytest.mark.parametrize("ticks", [1, 2, 5])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_matches_that_the_collector_never_heard_of_are_those_that_it_would_have(mode, ticks):
    def matches(**settings):
        with playing(games.vector, ticks, copies=3, env_args={"mode": mode}, **settings) as (next_rollout, _):
            rollouts = [next_rollout() for _ in range(12)]
        finals = [each.chunks[0].after["obs"].tolist() for each in rollouts]
        return [match for each in rollouts for match in each.matches], finals

    unattended = matches()
    assert len(unattended[0]) >= 9
    assert unattended == matches(time_limit=1000)
