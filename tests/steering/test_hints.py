"""Answers to names from elsewhere, and to the usual slips."""

import re

import gymnasium as gym
import pytest
from core.support import opened, untrained
from helpers import HERE, cli

from rollcage import InputError, Policy
from rollcage.settings import other_names
from rollcage.settings.loading import build_settings
from rollcage.settings.reference import search


@pytest.mark.parametrize(
    ("algo", "theirs", "ours"),
    [
        ("ppo", "learning_rate", "ppo.lr"),
        ("ppo", "ppo.learning_rate", "ppo.lr"),
        ("ppo", "learning_rte", "ppo.lr"),
        ("ppo", "n_steps", "ppo.rollout"),
        ("ppo", "batch_size", "ppo.minibatch"),
        ("ppo", "ent_coef", "ppo.entropy"),
        ("ppo", "num_sgd_iter", "ppo.epochs"),
        ("ppo", "total_timesteps", "steps"),
        ("ppo", "policy_kwargs.net_arch", "net.hidden"),
        ("ppo", "net.normalize", "net.normalise"),
        ("ppo", "env_config.size", "env_args"),
        ("ppo", "sac.tau", "sac.target_rate"),
        ("sac", "learning_rate", "sac.lr"),
        ("sac", "gamma", "sac.gamma"),
        ("sac", "batch_size", "sac.batch"),
        ("sac", "n_steps", "sac.n_step"),
        ("sac", "ent_coef", "sac.first_temperature"),
        ("sac", "buffer_size", "sac.replay_steps"),
        ("dqn", "dqn.learning_starts", "dqn.start_steps"),
        ("dqn", "exploration_fraction", "dqn.epsilon"),
        ("dqn", "train_batch_size", "dqn.batch"),
        ("dreamer", "training_ratio", "dreamer.train_ratio"),
        ("bc", "n_epochs", "bc.epochs"),
    ],
)
def test_another_librarys_name_is_answered_with_the_algorithms_own(algo, theirs, ours):
    with pytest.raises(InputError, match=f"Did you mean '{ours}'"):
        build_settings({"algo": algo, theirs: 1})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"learning_rate": 1}, "'ppo.lr'? With another algorithm: sac.lr, dqn.lr"),
        ({"buffer_size": 1}, "Only other algorithms have it: sac.replay_steps"),
        ({"verbose": 1}, "--quiet"),
        ({"ppo.banana": 1}, "'ppo.banana'.\n"),
    ],
)
def test_no_guess_is_passed_off_as_the_answer(settings, words):
    with pytest.raises(InputError, match=re.escape(words)):
        build_settings(settings)


def test_every_answer_is_a_setting():
    names = {row.name for row in search("")} | {"net", "lineup", "curriculum"}
    names = [*names, "env_args.speedup", "env_args.show_window"]  # a Godot game's
    for ours in other_names._THEIRS:
        assert any(re.fullmatch(ours.replace("*", r"\w+"), name) for name in names), ours


def test_the_search_reads_names_then_meanings():
    def found(words):
        return [row.name for row in search(words)]

    assert found("discount")[:2] == ["ppo.gamma", "sac.gamma"]
    assert {"ppo.lr", "dqn.lr"} <= set(found("learning rate")) & set(found("learning_rate"))
    assert found("normalize")[:2] == ["net.normalise", "ppo.normalise_returns"]
    assert found("hung") == ["faults.step_timeout"]
    assert found("banana") == []


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("pettingzoo.classic.tictactoe_v3", "pettingzoo.classic.tictactoe_v3:env"),
        ("pettingzoo:classic", "is a module"),
        ("MiniGrid-Empty-5x5-v0", "write minigrid:MiniGrid-Empty-5x5-v0"),
        ("games", "games:env or games:MyGame"),
        ("games.Signal", "games:Signal"),
    ],
)
def test_half_of_a_games_name_is_completed(name, hint, monkeypatch):
    monkeypatch.chdir(HERE)
    with pytest.raises(InputError, match=hint), opened(name):
        pass


def test_an_atari_id_is_told_its_package():
    """In a process of its own, because other tests import ale-py, which registers the id."""
    assert "write ale_py:ALE/Pong-v5" in cli("check", "ALE/Pong-v5", "--workers", 0, status=2).stderr


@pytest.mark.parametrize("name", ["CartPole-v1", "FrozenLake-v1", "Blackjack-v1"])
def test_what_reset_or_step_returns_must_be_unpacked(name):
    env = gym.make(name)
    policy = Policy(untrained(env.observation_space, env.action_space))
    with pytest.raises(InputError, match=r"obs, info = env.reset\(\)"):
        policy.act(env.reset(seed=0))
    with pytest.raises(InputError, match=r"truncated, info = env.step"):
        policy.act(env.step(0))
