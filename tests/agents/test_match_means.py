"""Training's means are over whole matches."""

import pytest
from core.support import playing
from helpers import lines

import rollcage
from rollcage.rollouts.matches import MatchTracker
from rollcage.runs.stats import RunStats
from rollcage.workers.messages import Job
from rollcage.workers.tape import COPIES, Tape


def episode(agent, match, reward, copy=0):
    return rollcage.EpisodeSummary(agent, "main", copy, match, reward, 3, True, {})


def tracked(*rollouts):
    """The statistics after some rollouts, each a list of episodes and a list of the (copy, match) that ended."""
    stats = RunStats()
    tracker = MatchTracker(Job(spec=None, players=(), ticks=1, inputs=()))
    for episodes, ends in rollouts:
        stats.add_matches(tracker.read(Tape({COPIES: {}}), [], episodes, ends), trained=["main"])
    return stats


def test_a_match_counts_once_it_has_ended_and_a_cut_one_never_does():
    first = [episode("x", 0, 1), episode("x", 1, 100, copy=1)], []
    assert tracked(first).mean_return is None
    stats = tracked(first, ([episode("o", 0, 3), episode("x", 2, 6, copy=1)], [(0, 0), (1, 2)]))
    assert (stats.mean_return, stats.by_agent) == (4, {"o": 3, "x": 3.5})


def test_agents_that_respawn_in_a_match_without_end_are_counted_round_by_round():
    assert tracked(([episode("x", 0, 1), episode("o", 0, 3), episode("x", 0, 50)], [])).mean_return == 2


def test_a_match_of_turns_has_its_seed_and_its_winner_across_rollouts():
    with playing("pettingzoo.classic.tictactoe_v3:env", ticks=3) as (next_rollout, _):
        matches = [match for _ in range(20) for match in next_rollout().matches]
    assert len({match.seed for match in matches}) == len(matches) > 5 and all(match.seed for match in matches)
    for match in matches:
        assert sorted(each.total_reward for each in match.episodes) in ([-1, 1], [0, 0])


def test_self_play_in_a_zero_sum_game_reports_zero(tmp_path):
    rollcage.train("pettingzoo.classic.tictactoe_v3:env", steps=6000, out=tmp_path, workers=0, quiet=True)
    reports = lines(tmp_path / "metrics.jsonl")
    assert [report["mean_return"] for report in reports] == pytest.approx([0] * len(reports))
    assert all(report["return/agent/player_1"] == -report["return/agent/player_2"] != 0 for report in reports)
