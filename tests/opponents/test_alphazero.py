"""It learns small games whose best play is known, and plays through the shared commands."""

import pickle
import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import game, invoke, invoke_json, lines
from opponents.turn_games import HookedNim, Lock, LockedNim, Nim, NimForThree, Race, perfect_nim, train

import rollcage
from rollcage.algos.alphazero.replay import PositionReplay, value_targets
from rollcage.data.chunks import Pieces
from rollcage.envs.rules import TERMINATED
from rollcage.spaces.search import Symmetry

WINNING = [stones for stones in range(1, 14) if stones % 4]


def at(kind, **attributes):
    env = kind()
    env.reset(seed=0)
    vars(env).update(attributes)
    return env


def move_in(env, policy, **options):
    return policy.act(env.observe(env.agent_selection), game=env, **options)[0]


def network_move(env, policy):
    return policy.probabilities(env.observe(env.agent_selection)).argmax()


def chunk_of(searched, reward, is_random, ending):
    """Of one seat, with two agents."""
    ending = np.array(ending)[:, None]
    valid = np.ones(ending.shape, bool)
    extras = {
        "values": np.array([[[each, -each]] for each in searched]),
        "is_random": np.reshape(is_random, (-1, 1, 1)),
    }
    pieces = Pieces.cut(valid, ~valid, ending)
    return SimpleNamespace(extras=extras, reward=np.array(reward)[:, None], valid=valid, pieces=pieces)


def test_a_value_target_mixes_the_search_with_what_followed():
    """The last: 0.6 + (1 − 0.6) / 2. The first: 0.2 + (0.5 × 0.8 − 0.2) / 2."""
    chunk = chunk_of([0.2, 0.6], [0.0, 1.0], [0, 0], [0, TERMINATED])
    np.testing.assert_allclose(value_targets(chunk, 0.5, 0.5, coupling=-1)[:, 0], [[0.3, -0.3], [0.8, -0.8]], rtol=1e-6)


def test_nothing_is_learned_from_what_follows_a_random_move_or_a_cut():
    chunk = chunk_of([0.2, 0.6, 0.4], [0.0, -1.0, 5.0], [0, 1, 0], [0, TERMINATED, 0])
    np.testing.assert_allclose(value_targets(chunk, 1.0, 1.0, coupling=-1)[:, 0, 0], [0.6, 0.6, 0.4], rtol=1e-6)


def test_a_mirrored_position_has_its_policy_mirrored_too():
    reversal = np.array([2, 1, 0])
    replay = PositionReplay(1000, [Symmetry({"board": reversal}, reversal)])
    replay.add({"obs/board": np.array([[1, 2, 3]]), "policy": np.array([[0.1, 0.2, 0.7]]), "values": np.array([[4]])})
    rows = replay.sample(np.random.default_rng(0), 50)
    found = {(*board, *policy) for board, policy in zip(rows["obs/board"], rows["policy"], strict=True)}
    assert found == {(1, 2, 3, 0.1, 0.2, 0.7), (3, 2, 1, 0.7, 0.2, 0.1)}


@pytest.mark.integration
class TestTrained:
    def test_the_network_alone_learns_nim(self, nim):
        policy = rollcage.load(nim)
        assert [network_move(at(Nim, stones=stones), policy) + 1 for stones in WINNING] == [n % 4 for n in WINNING]

    def test_it_beats_perfect_play_from_the_winning_seat(self, nim):
        assert rollcage.evaluate(nim, episodes=4, seats={"bob": perfect_nim}, workers=0).returns == [1] * 4

    def test_with_dice_it_gambles_unless_a_step_wins(self, race):
        policy = rollcage.load(race, seed=0)
        assert [move_in(at(Race, places=[own, 5]), policy) for own in (2, 3, 4, 5)] == [1, 1, 1, 0]

    def test_a_search_leaves_the_live_game_and_its_dice_as_they_were(self, race):
        env = at(Race, places=[2, 3])
        places, before = env.places, pickle.dumps(vars(env))
        move_in(env, rollcage.load(race))
        assert env.places is places
        assert pickle.dumps(vars(env)) == before

    def test_a_search_cannot_tell_what_the_next_throw_will_be(self, race):
        """From 2, a throw wins at once half of the time."""
        moves = {move_in(at(Race, places=[2, 5], rng=np.random.default_rng(seed)), rollcage.load(race, seed=0))
                 for seed in range(12)}  # fmt: skip
        assert moves == {1}

    def test_acting_without_the_game_warns_of_the_weaker_play(self, nim):
        with pytest.warns(UserWarning, match="game=env"):
            rollcage.load(nim).act(at(Nim).observe("ann"))
        with warnings.catch_warnings(action="error"):
            move_in(at(Nim), rollcage.load(nim))

    def test_a_game_with_no_move_to_make_is_refused(self, nim):
        obs = at(Nim).observe("ann")
        over = at(Nim, terminations={"ann": True, "bob": True})
        for env, said in (Nim, "the class"), (Nim(), "reset"), (over, "is over"):
            with pytest.raises(rollcage.InputError, match=said):
                rollcage.load(nim).act(obs, game=env)

    def test_a_lower_level_wins_less_but_more_than_random_play(self, nim):
        def score(*arguments):
            words = "eval", nim.path, "--episodes", 300, "--set", "workers=0", "--seat", "bob=random", *arguments
            return invoke_json(*words)["mean_return"]

        assert score() == 1
        assert 0.2 < score("--level", 0) < 0.9

    def test_it_is_rated_as_it_trains(self, nim):
        assert [line["rating"] for line in lines(nim.path / "metrics.jsonl") if "rating" in line][-1] > 200

    def test_one_agent_finds_a_code_that_random_play_seldom_does(self, tmp_path):
        run = train(Lock, 3000, tmp_path)
        assert rollcage.evaluate(run, episodes=2, workers=0).mean_return == 100

    def test_three_agents_each_take_a_win(self, tmp_path):
        policy = rollcage.load(train(NimForThree, 2000, tmp_path))
        for agent in NimForThree.possible_agents:
            envs = [at(NimForThree, stones=stones, agent_selection=agent) for stones in (1, 2, 3)]
            assert [move_in(env, policy) for env in envs] == [0, 1, 2]

    def test_every_way_of_restoring_a_state_gives_the_same_run(self, tmp_path):
        runs = [train(kind, 600, tmp_path / kind.__name__) for kind in (Nim, HookedNim, LockedNim)]
        odds = [rollcage.load(run).probabilities(at(Nim).observe("ann")).tolist() for run in runs]
        assert odds[0] == odds[1] == odds[2]

    @pytest.mark.parametrize("is_fatal", [False, True])
    def test_a_fault_in_a_search_is_survived(self, is_fatal, tmp_path):
        arguments = {"flag": str(tmp_path / "flag"), "is_fatal": is_fatal}
        run = train(
            game("FragileNim", "opponents/turn_games.py"), 2500, tmp_path / "run", workers=1, env_args=arguments
        )
        assert (run.faults, run.steps >= 2500) == (1, True)

    def test_it_records_and_resumes_with_its_ratings(self, tmp_path):
        first = train(game("Nim", "opponents/turn_games.py"), 2500, tmp_path, record=True)
        invoke("resume", tmp_path, "--steps", 5000)
        rated = [line["steps"] for line in lines(tmp_path / "metrics.jsonl") if "rating" in line]
        assert min(rated) <= first.steps < max(rated)
        assert {episode.total_reward for episode in rollcage.read_episodes(tmp_path) if episode.terminated} == {1, -1}
        assert network_move(at(Nim, stones=7), rollcage.load(tmp_path)) == 2


@pytest.mark.slow
def test_pgxs_tic_tac_toe_is_never_lost_to_random_play(tmp_path):
    import jax
    import pgx

    run = rollcage.train("pgx.tic_tac_toe:TicTacToe", algo="alphazero", steps=200_000, out=tmp_path, quiet=True)
    assert min(rollcage.evaluate(run, episodes=100, seats={"player_1": "random"}).returns) == 0

    env = pgx.make("tic_tac_toe")
    state = env.init(jax.random.key(0))
    for square in (0, 4, 1):
        state = env.step(state, square)
    assert rollcage.load(run).act(state.observation, mask=state.legal_action_mask, game=(env, state))[0] == 2
