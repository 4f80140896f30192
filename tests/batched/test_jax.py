"""gymnax, pgx and Brax, stepped by a collector and scanned on the learner's device."""

import numpy as np
import pytest
from core.support import Witness, opened, play, untrained
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.envs.rules import REPEATED, TERMINATED, TRUNCATED
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating

gymnax = pytest.importorskip("gymnax")

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
from gymnax.environments import environment  # noqa: E402
from gymnax.environments import spaces as jax_spaces  # noqa: E402
from gymnax.wrappers import FlattenObservationWrapper  # noqa: E402
from gymnax.wrappers.purerl import GymnaxWrapper  # noqa: E402

from rollcage.envs.batched.jax_batch import Simulator  # noqa: E402
from rollcage.envs.batched.jax_rules import GymnaxRules  # noqa: E402


class Walk(environment.Environment):
    """Shows its step, and pays 10 × step + action. It terminates at `end`, or else times out after 4 steps."""

    def __init__(self, end=99, nan_at=-1):
        self.end, self.nan_at = end, nan_at

    default_params = environment.EnvParams(max_steps_in_episode=4)

    def reset_env(self, key, params):
        return jnp.zeros(1), environment.EnvState(time=0)

    def step_env(self, key, state, action, params):
        time = state.time + 1
        obs = jnp.where(time == self.nan_at, jnp.nan, time)[None]
        return obs, environment.EnvState(time), 10.0 * time + action, time == self.end, {"far": time * 2}

    def observation_space(self, params):
        return jax_spaces.Box(0, 9, (1,))

    def action_space(self, params):
        return jax_spaces.Discrete(3)


def scanned(env, ticks, net=None, **settings):
    witness = Witness()
    saved = untrained(spaces.Box(0, 9, (1,)), spaces.Discrete(3), net=net or {})
    with opened(env, witness, **settings) as game:
        player = Player("main", 0, saved.actor(), learns=True)
        job = Job(game.spec, (player,), ticks, (player.actor.inputs,))
        rollouts = game.scanned().rollouts(job, 2, 0, (0,))
        rollout = rollouts.next(RolloutRequest((Seating(1.0, ((0,),)),), {0: saved.arrays}))
    witness.game_info, witness.actor = rollout.tape.game_info, player.actor
    return rollout.chunks[0], witness


def collected(env, ticks, **settings):
    return play(env, ticks, copies=2, **settings)


both_ways = pytest.mark.parametrize("chunk_of", [collected, scanned])


@both_ways
@pytest.mark.parametrize("wrap", [lambda env: env, FlattenObservationWrapper], ids=["bare", "wrapped"])
@pytest.mark.parametrize(("end", "length", "ending"), [(3, 3, TERMINATED), (99, 4, TRUNCATED)])
def test_a_gymnax_episode_ends_on_its_own_final_observation(chunk_of, wrap, end, length, ending):
    chunk, _ = chunk_of(lambda: wrap(Walk(end)), 9)
    steps = np.arange(9) % length
    assert (chunk.obs["obs"][:, 1, 0] == steps).all()
    assert (chunk.reward[:, 1] - chunk.action[:, 1, 0] == 10 * (steps + 1)).all()
    assert (chunk.ending[:, 1] == np.where(steps == length - 1, ending, 0)).all()
    assert chunk.after["obs"][0] == length and chunk.numbers[length - 1, 1] == {"far": 2 * length}


@both_ways
def test_a_repeated_action_stops_at_the_end_and_a_time_limit_counts_decisions(chunk_of):
    chunk, _ = chunk_of(lambda: Walk(3), 4, action_repeat=2)
    assert (chunk.reward[:, 0] // 10).tolist() == [3, 3, 3, 3] and chunk.ending[:, 0].tolist() == [0, TERMINATED] * 2
    chunk, _ = chunk_of(Walk, 4, time_limit=2)
    assert chunk.ending[:, 0].tolist() == [0, TRUNCATED] * 2


@both_ways
def test_a_nan_fails_the_batch_unless_it_follows_a_termination(chunk_of):
    chunk, witness = chunk_of(lambda: Walk(nan_at=3), 6)
    assert witness.faults == 1 and chunk.valid.sum(axis=0).tolist() == [2, 2]
    assert np.isfinite(chunk.obs["obs"]).all() and np.isfinite(chunk.after["obs"]).all()
    chunk, witness = chunk_of(lambda: Walk(3, nan_at=3), 6)
    assert not witness.faults and chunk.ending[2, 0] == TERMINATED | REPEATED and chunk.after["obs"][0] == 2


@pytest.mark.parametrize("ended", [[], [69], [0, 5, 6, 40], range(70)], ids=["none", "the last", "two groups", "all"])
def test_only_the_copies_that_ended_are_reset_and_each_by_its_own_key(ended):
    class Scattered(Walk):
        def reset_env(self, key, params):
            return jax.random.uniform(key, (1,)), environment.EnvState(time=0)

    simulator = Simulator(GymnaxRules(Scattered()), action_repeat=1, time_limit=None)
    first_keys, keys = jax.random.split(jax.random.key(0), (2, 70))
    copies = simulator.reset(first_keys)._replace(steps=jnp.ones(70, jnp.int32))
    flags = np.isin(np.arange(70), ended)
    after = simulator.reset_some(copies, jnp.asarray(flags), keys)
    assert (after.steps == ~flags).all()
    assert (
        after.position.obs == np.where(flags[:, None], simulator.reset(keys).position.obs, copies.position.obs)
    ).all()


def test_a_wrapper_that_forgets_the_final_observation_is_refused():
    class Shifted(GymnaxWrapper):
        def step(self, *arguments):
            obs, *rest = self._env.step(*arguments)
            return obs + 5, *rest

    with pytest.raises(rollcage.InputError, match="final_observation"):
        collected(lambda: Shifted(Walk()), 2)


def test_a_scanned_policy_acts_as_the_numpy_one_and_forgets_between_episodes():
    chunk, witness = scanned(lambda: Walk(3), 7, net={"memory": "lstm", "frame_stack": 2})
    for tick in range(7):
        state = witness.actor.initial_state(2) if chunk.first[tick, 0] else state  # noqa: F821
        _, extras, state = witness.actor.step({"obs": chunk.obs["obs"][tick]}, None, state, None)
        for name in ("outputs", "memory"):
            np.testing.assert_allclose(chunk.extras[name][tick], extras[name], atol=1e-4)


def test_a_scanned_game_that_always_fails_ends_the_run(tmp_path):
    class LateNan(Walk):  # later than the first steps, which are tried in a collector
        default_params = environment.EnvParams(max_steps_in_episode=99)

    with pytest.raises(rollcage.RunError, match=r"(?s)in a row.*Observation 'obs' is nan"):
        rollcage.train(lambda: LateNan(nan_at=20), out=tmp_path, workers=0, envs=2, ppo={"rollout": 32}, quiet=True)


def test_a_scanned_run_learns_is_evaluated_undisturbed_and_resumes(tmp_path):
    game = Walk(), environment.EnvParams(max_steps_in_episode=100)
    options = {"envs": 8, "ppo": {"rollout": 32}, "eval": {"every": 512, "episodes": 2}, "out_of_bounds": "clip"}
    run = rollcage.train(game, steps=8192, out=tmp_path, quiet=True, **options)
    assert run.episodes == 8 * (1024 // 99)
    scores = [row["eval/mean_return"] for row in lines(tmp_path / "metrics.jsonl") if "eval/mean_return" in row]
    assert len(scores) == 16
    assert rollcage.resume(tmp_path, 9216, env=game, quiet=True).steps == 9216


def test_pgx_pays_each_player_by_id_and_plays_only_legal_moves():
    pytest.importorskip("pgx")
    chunk, witness = play("pgx:make", 40, copies=8, env_args={"env_id": "tic_tac_toe"})
    assert not witness.faults
    board = chunk.obs["obs"].reshape(40, 16, 9, 2)
    assert (chunk.mask == ~board.any(axis=3))[chunk.valid].all()
    over = chunk.pieces[chunk.pieces.is_over]
    matches, last_rewards = chunk.match[over.last_rows], chunk.reward[over.last_rows]
    assert {sum(last_rewards[matches == match]) for match in matches} == {0} and 1 in last_rewards
    # Whoever won made three in a row with their own last move.
    lines_of = [*np.arange(9).reshape(3, 3), *np.arange(9).reshape(3, 3).T, [0, 4, 8], [2, 4, 6]]
    for own, move, reward in zip(
        board[over.last_rows][..., 0], chunk.action[over.last_rows], last_rewards, strict=True
    ):
        own[int(move[0])] = True
        assert any(own[line].all() for line in lines_of) == (reward == 1)


@pytest.mark.slow
def test_brax_starts_each_episode_afresh_and_keeps_its_limit():
    pytest.importorskip("brax")
    chunk, witness = play(
        "brax.envs:create", 12, copies=2, env_args={"env_name": "reacher", "backend": "spring", "episode_length": 4}
    )
    assert not witness.faults and chunk.ending[:, 0].tolist() == [0, 0, 0, TRUNCATED] * 3
    assert len(np.unique(chunk.obs["obs"][chunk.first], axis=0)) == 6
    assert "reward_dist" in chunk.numbers[3, 0]


def test_brax_training_wrappers_under_ones_own_are_refused():
    envs = pytest.importorskip("brax.envs")
    with pytest.raises(rollcage.InputError, match="get_environment"):
        play(lambda: envs.Wrapper(envs.create("fast")))
