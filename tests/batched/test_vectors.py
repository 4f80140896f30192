"""Each batched API must give the rows that one copy of the same game gives."""

import dataclasses

import gymnasium as gym
import numpy as np
import pytest
from batched import batch_games as games
from core.support import opened, play, playing

import rollcage
from rollcage.clock import TickClock
from rollcage.envs.rules import REPEATED, TERMINATED, TRUNCATED
from rollcage.probing.random_play import random_job

WHOLE = {
    "next step": (games.vector, {"mode": "NextStep"}),
    "same step": (games.vector, {"mode": "SameStep"}),
    "disabled": (games.vector, {"mode": "Disabled"}),
    "VecEnv": (games.VecEnv, {}),
}
KINDS = WHOLE | {"emulated Puffer": (games.Puffer, {"emulated": True})}
LOSING = {"native Puffer": (games.Puffer, {}), "bare VecEnv": (games.VecEnv, {"keeps_finals": False})}


def chunk_of(kind, game="Counter", ticks=14, **settings):
    factory, args = (KINDS | LOSING)[kind]
    return play(factory, ticks, copies=3, env_args=args | {"game": game}, **settings)


def finals(chunk, seat, leaf="obs"):
    return chunk.after[leaf][(chunk.pieces.seat == seat) & chunk.pieces.is_over].tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_rows_rewards_endings_and_final_observations(kind):
    chunk, witness = chunk_of(kind)
    assert not witness.faults and not witness.warnings
    for seat in range(3):
        assert chunk.obs["obs"][:7, seat].tolist() == [[0, 0], [0, 1], [1, 0], [1, 1], [1, 2], [2, 0], [2, 1]]
        assert (chunk.reward[:7, seat] - chunk.action[:7, seat, 0]).tolist() == [10, 20, 10, 20, 30, 10, 20]
        assert chunk.ending[:7, seat].tolist() == [0, TERMINATED, 0, 0, TRUNCATED, 0, TERMINATED]
        assert chunk.first[:7, seat].tolist() == [1, 0, 1, 0, 0, 1, 0]
        assert finals(chunk, seat)[:3] == [[0, 2], [1, 3], [2, 2]]


@pytest.mark.parametrize("kind", LOSING)
def test_a_lost_final_observation_is_marked_and_never_taken_from_the_next_episode(kind):
    chunk, _ = chunk_of(kind)
    assert chunk.ending[:5, 0].tolist() == [0, TERMINATED | REPEATED, 0, 0, TRUNCATED | REPEATED]
    assert finals(chunk, 0)[:2] == [[0, 1], [1, 2]]


@pytest.mark.parametrize("ticks", [1, 2, 3, 5])
@pytest.mark.parametrize("kind", WHOLE)
def test_episodes_add_up_wherever_rollouts_end(kind, ticks):
    factory, args = WHOLE[kind]
    with playing(factory, ticks, copies=2, env_args=args, job={"tracked_keys": ("at",)}) as (next_rollout, _):
        episodes = [episode for _ in range(20) for episode in next_rollout().episodes if episode.copy == 1]
    assert [(each.length, each.terminated, each.info["at"]) for each in episodes[:4]] == [(2, 1, 3), (3, 0, 6)] * 2
    assert [each.total_reward // 10 for each in episodes[:4]] == [3, 6] * 2


@pytest.mark.parametrize("kind", WHOLE)
@pytest.mark.parametrize("game", ["OnlyOneLegal", "MaskInInfo"])
def test_masks_are_obeyed(kind, game):
    chunk, _ = chunk_of(kind, game)
    steps = chunk.obs["obs"][..., 1]
    masked = chunk.valid & ((steps > 0) | (game == "OnlyOneLegal"))
    assert (chunk.action[..., 0] == steps)[masked].all()
    assert chunk.mask[chunk.valid & ~masked].all()


@pytest.mark.parametrize("kind", WHOLE)
def test_a_nan_after_a_termination_costs_nothing(kind):
    chunk, witness = chunk_of(kind, "NanAtTheEnd")
    assert not witness.faults and "repeated" in witness.game_info.repairs[-1]
    assert (chunk.ending[1, 0], finals(chunk, 0)[0]) == (TERMINATED | REPEATED, [0, 1])


@pytest.mark.parametrize("kind", ["next step", "same step", "disabled"])
def test_nested_spaces(kind):
    chunk, witness = chunk_of(kind, "Nested")
    assert not witness.faults and finals(chunk, 2, "lamp")[:2] == [2, 3]


@pytest.mark.parametrize("kind", KINDS)
def test_an_episode_after_a_time_limit_begins_at_a_reset(kind):
    chunk, witness = chunk_of(kind, "Endless", time_limit=2)
    assert chunk.ending[:6, 0].tolist() == [0, TRUNCATED] * 3 and not witness.warnings
    assert chunk.obs["obs"][:6, 0, 1].tolist() == [0, 1] * 3
    assert [step for _, step in finals(chunk, 0)[:3]] == [2, 2, 2]


@pytest.mark.parametrize("kind", WHOLE)
def test_repeated_actions_lose_no_reward(kind):
    chunk, _ = chunk_of(kind, "Endless", action_repeat=3)
    assert (chunk.reward[:2, 0] - 3 * chunk.action[:2, 0, 0]).tolist() == [60, 150]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("time_limit", [None, 1])
@pytest.mark.parametrize("repeat", [1, 2, 3, 4])
def test_no_action_or_reward_crosses_into_the_next_episode(kind, repeat, time_limit):
    chunk, witness = chunk_of(kind, ticks=24, action_repeat=repeat, time_limit=time_limit)
    assert not witness.faults and (chunk.pieces.is_over.sum() >= 12)
    for time, seat in np.argwhere(chunk.valid):
        episode, step = chunk.obs["obs"][time, seat]
        steps = np.arange(step + 1, min(step + repeat, 2 + episode % 2) + 1)
        assert chunk.first[time, seat] == (step == 0)
        assert chunk.reward[time, seat] == (10 * steps + chunk.action[time, seat, 0]).sum()


@pytest.mark.parametrize("kind", KINDS)
def test_last_actions_follow_each_copy_to_its_final_observation(kind):
    factory, args = KINDS[kind]
    with opened(factory, env_args=args) as game:
        game.spec = dataclasses.replace(game.spec, roles=(game.spec.roles[0].seeing_actions(1),))
        job, request = random_job(game.spec, 14)
        [chunk] = game.rollouts(job, 3, 1, (0,)).next(request).chunks
    taken = np.eye(3)[chunk.action[..., 0].astype(int)]
    goes_on = chunk.valid[1:] & ~chunk.first[1:]
    assert (chunk.obs["@action1"][1:][goes_on] == taken[:-1][goes_on]).all()
    assert not chunk.obs["@action1"][chunk.first].any()
    assert (chunk.after["@action1"] == taken[chunk.pieces.last_rows]).all()


def test_a_match_that_ended_well_is_kept_when_the_next_begins_with_a_nan():
    chunk, witness = chunk_of("same step", "NanAtAReset")
    assert witness.faults and chunk.ending[:2].tolist() == [[0] * 3, [TERMINATED] * 3]


def test_a_huge_final_observation_is_not_held_against_a_later_episode():
    class Explodes(games.Counter):
        def step(self, action):
            obs, _, terminated, truncated, info = super().step(action)
            return obs + 3e38 * (terminated and self.episode == 0), 0, terminated, truncated, info

    # The second copy is cut on tick 6, when the first's second episode is truncated.
    chunk, witness = play(lambda: gym.vector.SyncVectorEnv([Explodes, games.Endless]), copies=2, time_limit=6)
    assert not witness.faults and chunk.ending[:5, 0].tolist() == [0, TERMINATED | REPEATED, 0, 0, TRUNCATED]


def test_in_real_time_a_batchs_resets_make_no_step_late(monkeypatch):
    excused = []
    monkeypatch.setattr(TickClock, "excuse", lambda clock: excused.append(clock))
    chunk_of("same step", ticks=5, real_time=200)
    assert len(excused) == 3  # the launch, and the endings on ticks 2 and 5


def test_a_row_that_stands_empty_plays_no_part():
    class OneDead(games.Puffer):
        def __init__(self):
            super().__init__(2)
            self.masks[1] = False

    chunk, _ = play(OneDead, 6, copies=2)
    assert chunk.valid.sum(axis=0).tolist() == [6, 0]


@pytest.mark.parametrize(
    ("factory", "args", "envs", "workers", "held"),
    [
        (games.vector, {}, 12, 2, 6),
        (games.vector, {}, 7, 2, 7),
        (games.by_keywords, {}, 12, 3, 4),
        (games.vector, {"num_envs": 4}, 12, 2, 4),
        (games.three_only, {}, 12, 2, 3),
    ],
)
def test_a_factory_is_told_its_share_if_it_takes_one(factory, args, envs, workers, held):
    with opened(factory, env_args=args) as game:
        assert game.copies_per_instance(game.choose_copies(envs, 8), workers) == held


def test_sizes_that_cannot_be_met_are_refused(tmp_path):
    with pytest.raises(rollcage.InputError, match="multiple of 3"):
        rollcage.train(games.three_only, out=tmp_path, envs=4, workers=0)
    with pytest.raises(rollcage.RollcageError, match=r"(?s)holds 3 copies, where 8 .*env_args.num_envs"):
        play(lambda **_: games.three_only(), copies=8)


def test_a_row_that_leaves_with_no_flag_has_terminated():
    class Leaves(games.Puffer):
        def step(self, actions):
            self.masks[1] = self.buffers[0][1, 1] < 2
            return super().step(actions)

    chunk, _ = play(lambda: Leaves(2, "Endless"), 6)
    assert chunk.valid.sum(axis=0).tolist() == [6, 3] and chunk.ending[2, 1] & TERMINATED


def test_copies_in_processes_of_their_own_are_asked_for_their_masks():
    chunk, _ = play(lambda: gym.vector.AsyncVectorEnv([games.OnlyOneLegal] * 2, context="spawn"), 8)
    assert (chunk.action[..., 0] == chunk.obs["obs"][..., 1])[chunk.valid].all()


def test_batched_is_only_for_ids():
    with pytest.raises(rollcage.InputError, match="Leave it out"):
        play(games.Counter, batched=True)


def test_a_wrong_shape_names_the_batch():
    class Short(gym.vector.SyncVectorEnv):
        def step(self, actions):
            obs, *rest = super().step(actions)
            return obs[1:], *rest

    with pytest.raises(rollcage.InputError, match=r"(?s)shape \(1, 2\), but 2 copies need \(2, 2\).*copies 0 to 1"):
        play(lambda: Short([games.Counter] * 2))


def test_a_batch_that_does_not_state_its_mode_is_warned_about():
    def unstated():
        env = games.vector()
        env.metadata = {}
        return gym.vector.VectorWrapper(Bare(env))

    class Bare(gym.vector.VectorEnv):
        metadata = {}

        def __init__(self, env):
            self.num_envs, self.reset, self.step = 2, env.reset, env.step
            self.single_observation_space = env.single_observation_space
            self.single_action_space = env.single_action_space

    chunk, witness = play(unstated)
    assert "autoreset_mode" in witness.warnings[0] and finals(chunk, 0)[0] == [0, 2]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_atari(mode):
    pytest.importorskip("ale_py")
    args = {"autoreset_mode": mode, "max_num_frames_per_episode": 80, "noop_max": 0}
    chunk, witness = play("ale_py:ALE/Breakout-v5", 50, copies=2, batched=True, env_args=args)
    assert not witness.faults and chunk.obs["obs"].shape == (50, 2, 4, 84, 84)
    assert set(chunk.pieces.ending[chunk.pieces.is_over]) == {TRUNCATED}
    # The final stack follows on from the last one that was seen.
    over = chunk.pieces.is_over
    assert (chunk.after["obs"][over][:, :3] == chunk.obs["obs"][chunk.pieces.last_rows][over][:, 1:]).all()


def test_an_asynchronous_batch_is_refused():
    pytest.importorskip("ale_py")
    with pytest.raises(rollcage.InputError, match="batch_size"):
        play("ale_py:ALE/Breakout-v5", batched=True, env_args={"num_envs": 4, "batch_size": 2})


def test_envpool_is_seeded_and_can_be_cut():
    pytest.importorskip("envpool")
    args = {"task_id": "CartPole-v1", "env_type": "gymnasium"}
    chunk, witness = play("envpool:make", 64, copies=4, env_args=args, time_limit=12)
    assert not witness.faults and not witness.warnings
    over = chunk.pieces[chunk.pieces.is_over]
    assert over.length.max() == 12 and (chunk.reward[chunk.valid] == 1).all()
    assert np.abs(chunk.obs["obs"][chunk.first]).max() <= 0.05
    with opened("envpool:make", env_args=args, seed=1) as game:
        seeds = [game.source.build(0, seed).env.config["seed"] for seed in (5, 6)]
    assert seeds == [5, 6] and dataclasses.astuple(game.spec.batch) == (1, True, True, False)
