"""Each multi-agent API gives every agent its own decisions, rewards and endings, wherever a chunk ends."""

import gymnasium as gym
import numpy as np
import pytest
from agents.scripted_games import ANSWER, NUMBER, Dicts, Life, Move, Parallel, Step, Turns, matches, rollouts
from core.support import Witness, opened
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from rollcage import InputError
from rollcage.envs import multi
from rollcage.envs.loading.detect import adapt
from rollcage.evaluation.matches import play_matches
from rollcage.probing.random_play import random_job
from rollcage.workers.supervisor import WaitOptions

any_chunk_length = pytest.mark.parametrize("ticks", [1, 2, 3, 16])
EVERYONE = ("__all__",)


def assert_plays(game, script, ticks, expected, agents="ab", **options):
    assert matches(lambda: game(script, agents), ticks, **options) == [expected] * 3


@any_chunk_length
def test_parallel_agents_die_join_late_and_respawn(ticks):
    script = [
        Step({"a": 1, "b": 2}),
        Step({"a": 3, "b": 4}, {"a": 1, "b": 2}, terminated="b"),
        Step({"a": 5, "c": 6}, {"a": 4, "c": 0}),
        Step({"a": 7, "b": 8, "c": 9}, {"a": 8, "b": 0, "c": 16}),
        Step({"a": 10, "b": 11, "c": 12}, {"a": 32, "b": 64, "c": 128}, terminated="a", truncated="bc"),
    ]
    expected = [
        Life("a", [(1, 1), (3, 4), (5, 8), (7, 32)], 10, "terminated"),
        Life("b", [(2, 2)], 4, "terminated"),
        Life("b", [(8, 64)], 11, "truncated"),
        Life("c", [(6, 16), (9, 128)], 12, "truncated"),
    ]
    assert_plays(Parallel, script, ticks, expected, "abc")


@any_chunk_length
def test_an_agent_that_ends_but_stays_listed_respawns_at_once(ticks):
    script = [
        Step({"a": 1, "b": 2}),
        Step({"a": 3, "b": 4}, {"b": -1}, terminated="b", agents="ab"),
        Step({"a": 5, "b": 6}, {"b": 2}),
        Step({"a": 7, "b": 8}, {"b": 4}, terminated="ab"),
    ]
    expected = [
        Life("a", [(1, 0), (3, 0), (5, 0)], 7, "terminated"),
        Life("b", [(2, -1)], 4, "terminated"),
        Life("b", [(4, 2), (6, 4)], 8, "terminated"),
    ]
    assert_plays(Parallel, script, ticks, expected)


@any_chunk_length
def test_a_dead_agent_that_stays_listed_is_sent_actions_but_learns_nothing_from_them(ticks):
    script = [
        Step({"a": 1, "b": 2}),
        Step({"a": 3, "b": 4}, {"b": -1}, terminated="b", agents="ab"),
        Step({"a": 5, "b": 4}, {"b": 0}, terminated="b", agents="ab"),
        Step({"a": 7, "b": 4}, {"a": 1, "b": 0}, terminated="ab", agents="ab"),
    ]
    expected = [Life("a", [(1, 0), (3, 0), (5, 1)], 7, "terminated"), Life("b", [(2, -1)], 4, "terminated")]
    assert_plays(Parallel, script, ticks, expected)


def test_a_parallel_agent_that_vanishes_is_terminated_at_its_last_observation():
    script = [Step({"a": 1, "b": 2}), Step({"a": 3}), Step({"a": 5}, terminated="a")]
    expected = [Life("a", [(1, 0), (3, 0)], 5, "terminated"), Life("b", [(2, 0)], 2, "terminated, repeated")]
    assert_plays(Parallel, script, 4, expected)


@any_chunk_length
def test_rewards_between_turns_go_to_the_last_move_and_the_loser_gets_its_last(ticks):
    script = [
        Move("a", {"a": 1}),
        Move("b", {"a": 2, "b": 4}),
        Move("b", {"a": 8, "b": 16}),
        Move("a", {"b": 32}),
        Move("a", {"a": 100, "b": -100}, terminated="ab"),
    ]
    expected = [
        Life("a", [(0, 1 + 2 + 8), (3, 0), (4, 100)], 5, "terminated"),
        Life("b", [(1, 4), (2, 16 + 32 - 100)], 5, "terminated"),
    ]
    assert_plays(Turns, script, ticks, expected)


@any_chunk_length
def test_a_turn_based_agent_removed_without_a_last_turn_still_ends_and_is_paid(ticks):
    script = [Move("a"), Move("b", {"a": -1}, removed="a"), Move("b", {"b": 1}, truncated="b", removed="b")]
    expected = [Life("a", [(0, -1)], 0, "terminated, repeated"), Life("b", [(1, 0), (2, 1)], 2, "truncated, repeated")]
    assert_plays(Turns, script, ticks, expected)


@any_chunk_length
def test_a_time_limit_pays_the_agents_that_are_waiting_for_their_turn(ticks):
    script = [Move("a", {"a": 1}), Move("b", {"b": 2}), Move("a", {"a": 4, "b": 8}), Move("b")]
    expected = [Life("a", [(0, 1), (2, 4)], 2, "truncated, repeated"), Life("b", [(1, 10)], 3, "truncated")]
    assert_plays(Turns, script, ticks, expected, time_limit=3)


@st.composite
def turn_scripts(draw):
    """A script in which agents come and go at random, and the lives that it should give."""
    script, lives, live = [], [], {}
    for turn in range(length := draw(st.integers(1, 12))):
        mover = draw(st.sampled_from("abc"))
        live.setdefault(mover, []).append([turn, 0])
        rewards = {agent: draw(st.integers(-3, 3)) for agent in live}
        ending = [agent for agent in live if turn == length - 1 or draw(st.integers(0, 4)) == 0]
        how = draw(st.sampled_from(["terminated", "truncated"]))
        script.append(Move(mover, rewards, **{how: "".join(ending)}))
        for agent, reward in rewards.items():
            live[agent][-1][1] += reward
        lives += [Life(agent, list(map(tuple, live.pop(agent))), turn + 1, how) for agent in ending]
    return script, sorted(lives, key=lambda life: life.agent)


@given(turn_scripts(), st.integers(1, 7))
def test_any_order_of_turns_deaths_and_respawns_gives_the_same_lives_at_any_chunk_length(case, ticks):
    assert_plays(Turns, case[0], ticks, case[1], "abc")


@any_chunk_length
def test_with_dicts_only_those_shown_an_observation_act_and_all_ends_everyone(ticks):
    script = [
        Step({"a": 1}),
        Step({"b": 2}, {"a": 1, "b": None}),
        Step({}, {"a": 2, "b": 4, "c": 64}),
        Step({"a": 3, "c": 4}, {"a": 8, "b": 16}),
        Step({"a": 5}, {"a": 100, "b": -100}, terminated=EVERYONE),
    ]
    expected = [
        Life("a", [(1, 1 + 2 + 8), (3, 100)], 5, "terminated"),
        Life("b", [(2, 4 + 16 - 100)], 2, "terminated, repeated"),
        Life("c", [(4, 64)], 4, "terminated, repeated"),  # paid before it joined
    ]
    assert_plays(Dicts, script, ticks, expected, "abc")


@any_chunk_length
def test_with_dicts_a_match_goes_on_while_nobody_is_alive_until_all_says_so(ticks):
    script = [
        Step({"a": 1, "b": 2}),
        Step({"a": 3, "b": 4}, {"a": 1, "b": 2}, terminated="ab"),
        Step({"b": 5}),
        Step({"b": 6}, {"b": 4}, truncated=EVERYONE),
    ]
    expected = [
        Life("a", [(1, 1)], 3, "terminated"),
        Life("b", [(2, 2)], 4, "terminated"),
        Life("b", [(5, 4)], 6, "truncated"),
    ]
    assert_plays(Dicts, script, ticks, expected)


class MultiAgentEnv(gym.Env):
    """The attributes that RLlib's class of this name has. Importing that one needs packages that we don't."""

    observation_spaces = action_spaces = observation_space = action_space = None
    agents, possible_agents = [], []


def test_an_rllib_game_is_over_once_every_agent_has_ended_even_if_all_stays_false():
    class Game(Dicts, MultiAgentEnv):
        pass

    script = [Step({"a": 1, "b": 2}), Step({"a": 3, "b": 4}, terminated="a"), Step({"b": 5}, truncated="b")]
    expected = [Life("a", [(1, 0)], 3, "terminated"), Life("b", [(2, 0), (4, 0)], 5, "truncated")]
    assert_plays(Game, script, 4, expected)


def test_old_style_dones_are_read_with_their_time_limit_note():
    class Old(Dicts):
        def reset(self):
            return super().reset()[0]

        def step(self, actions):
            obs, rewards, dones, _, infos = super().step(actions)
            return obs, rewards, dones, infos

    last = Step({"a": 3, "b": 4}, {"a": 1}, ("a", "b", "__all__"), infos={"b": {"TimeLimit.truncated": True}})
    expected = [Life("a", [(1, 1)], 3, "terminated"), Life("b", [(2, 0)], 4, "truncated")]
    assert_plays(Old, [Step({"a": 1, "b": 2}), last], 4, expected)


@pytest.mark.parametrize(
    "declared",
    [
        {"observation_spaces": {0: NUMBER, 1: NUMBER}, "action_spaces": {0: ANSWER, 1: ANSWER}},
        {"possible_agents": [0, 1], "observation_space": NUMBER, "action_space": ANSWER},
        {"_agent_ids": {1, 0}, "observation_space": spaces.Dict({0: NUMBER, 1: NUMBER}), "action_space": ANSWER},
        {"agents": [0, 1], "get_observation_space": lambda *_: NUMBER, "get_action_space": lambda *_: ANSWER},
    ],
)
def test_each_of_rllibs_ways_to_declare_spaces_is_read(declared):
    spec = adapt(type("Game", (MultiAgentEnv,), declared)()).spec
    (role,) = spec.roles
    assert (spec.agents, str(role.action), role.observation.leaves[0].shape) == (("0", "1"), "Discrete(7)", (1,))


def test_agents_with_different_spaces_get_chunks_of_their_own():
    class Mixed(Parallel):
        def observation_space(self, agent):
            return NUMBER if agent != "b" else spaces.Box(0, 99, (1,), np.int64)

    script = [Step({"a": 1, "b": 2, "c": 3}), Step({"a": 0, "b": 0, "c": 0}, {"a": 4, "b": 5, "c": 6}, "abc")]
    _, played = next(rollouts(lambda: Mixed(script, "abc"), 1))
    rows = [(chunk.obs["obs"].ravel().tolist(), chunk.reward.ravel().tolist()) for chunk in played.chunks]
    assert rows == [([1, 3], [4, 6]), ([2], [5])]
    assert {episode.agent: episode.total_reward for episode in played.episodes} == {"a": 4, "b": 5, "c": 6}


def test_a_reward_after_an_agents_death_is_reported_as_lost():
    script = [Step({"a": 1, "b": 2}), Step({"a": 3, "b": 4}, terminated="b"), Step({}, {"b": 1}, EVERYONE)]
    matches(lambda: Dicts(script), 4, witness=(witness := Witness()))
    assert witness.warnings == ["Agent 'b' was paid outside any episode of its own; that reward is lost."]


@pytest.mark.parametrize(
    "game, script, message",
    [
        (Dicts, [Step({"a": 1}), Step({"z": 1})], "Agent 'z' appeared"),
        (Parallel, [Step({"a": 1}), Step({"a": 1, "z": 1})], "Agent 'z' appeared"),
        (Dicts, [Step({})], "gave no agent an observation"),
        (Dicts, [Step({"a": 1}), Step({"a": 1}, 5)], "The rewards are 5"),
        (Dicts, [Step({"a": 1}), Step({"b": [1, 2]})], "Agent 'b': Observation"),
        (Parallel, [Step({"a": 1}), Step({"a": 1}, agents="ab")], "Agent 'b': It is in `agents`, but got no"),
        (Dicts, [Step({"a": 1}), *[Step()] * 9], r"No agent has had an observation for 5 steps(?s:.*)__all__"),
    ],
)
def test_a_game_that_breaks_its_api_is_refused_with_the_cause(game, script, message, monkeypatch):
    monkeypatch.setattr(multi, "MAX_IDLE_STEPS", 5)
    with pytest.raises(InputError, match=message):
        matches(lambda: game(script), 4)


def test_pettingzoos_own_tic_tac_toe_pays_winner_and_loser_through_its_wrappers():
    with opened("pettingzoo.classic.tictactoe.tictactoe:env") as game:
        job, request = random_job(game.spec, ticks=5)
        played = play_matches(game.rollouts(job, 2, 1, (0,)), request, 40, game.events, WaitOptions())
    outcomes = set()
    for match in played.matches:
        first, second = sorted(match.episodes, key=lambda episode: episode.agent)
        assert first.total_reward == -second.total_reward
        assert first.length - second.length == (first.total_reward >= 0)  # the winner moved last
        outcomes.add(first.total_reward)
    assert outcomes == {1, 0, -1}
