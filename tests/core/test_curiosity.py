import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.data.chunks import Chunk, Pieces
from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.errors import InputError
from rollcage.nets.inputs import choose_inputs
from rollcage.runs.checkpoints import Checkpoints
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.training.curiosity import Curiosity, grown


def curiosity_for(space, seed=0, saved=None):
    role = compile_role(space, spaces.Discrete(2))
    return Curiosity(choose_inputs(role.observation, {}, 96), (seed,), saved)


def chunk_of(obs, after, ending=None, valid=None):
    """`obs` has [time, seat] leaves, and `after` a row for each piece."""
    shape = next(iter(obs.values())).shape[:2]
    nothing = np.zeros(shape, int)
    ending = nothing if ending is None else np.array(ending)
    valid = nothing == 0 if valid is None else np.array(valid, bool)
    return Chunk(
        role=0,
        obs=obs,
        mask=nothing,
        action=nothing,
        extras={},
        reward=nothing,
        bonus=None,
        player=np.where(valid, 0, NOBODY),
        match=nothing,
        first=nothing,
        ending=ending,
        pieces=Pieces.cut(valid, nothing, ending),
        after=after,
        abandoned=np.zeros(shape[1], bool),
    )


def reach(curiosity, first=True, **leaves):
    """The bonuses of one seat that is led to each of these observations in turn, by default each in a new episode."""
    leaves = {name: np.asarray(values) for name, values in leaves.items()}
    obs = {name: np.roll(values, 1, axis=0)[:, None] for name, values in leaves.items()}
    chunk = chunk_of(obs, {name: values[-1:] for name, values in leaves.items()})
    chunk.first = np.broadcast_to(np.array(first, bool), len(chunk.first))[:, None]
    return curiosity.visit(chunk)[:, 0]


def test_the_nth_episode_to_reach_a_cell_is_paid_one_over_root_n_across_chunks():
    curiosity = curiosity_for(spaces.Discrete(5))
    assert reach(curiosity, obs=[1, 1, 2, 1, 1]) == pytest.approx([1 / 2, 1 / 2, 1, 1 / 2, 1 / 2])
    assert reach(curiosity, obs=[2, 3, 1, 2]) == pytest.approx([3**-0.5, 1, 5**-0.5, 3**-0.5])
    assert curiosity.cells == 3


def test_an_episode_is_paid_once_for_a_cell_even_across_chunks():
    curiosity = curiosity_for(spaces.Discrete(5))
    assert reach(curiosity, [1, 0, 0, 1], obs=[1, 2, 1, 3]).tolist() == [1, 1, 0, 1]
    assert reach(curiosity, [0, 0, 0, 1], obs=[3, 1, 1, 3]) == pytest.approx([0, 2**-0.5, 0, 2**-0.5])
    assert reach(curiosity, [0, 0], obs=[1, 3]) == pytest.approx([3**-0.5, 0])


def test_seats_share_counts_and_neither_terminations_nor_padding_count():
    # Seat 0 is cut off at 3, begins again at 0, and goes on to 1 and 4. Seat 1 goes to 1, and ends for good at 3.
    obs = np.array([[0, 0], [0, 1], [1, 4]])
    ending = [[TRUNCATED, 0], [0, TERMINATED], [0, 0]]
    chunk = chunk_of({"obs": obs}, {"obs": np.array([3, 4, 3])}, ending, valid=[[1, 1], [1, 1], [1, 0]])
    chunk.first = np.array([[1, 1], [1, 0], [0, 0]], bool)
    bonus = curiosity_for(spaces.Discrete(5)).visit(chunk)
    assert bonus == pytest.approx(np.array([[1, 2**-0.5], [2**-0.5, 0], [1, 0]]))


def test_the_chunk_is_left_as_it_was_for_its_other_readers():
    chunk = chunk_of({"obs": np.array([[0], [1]])}, {"obs": np.array([2])}, ending=[[0], [TERMINATED]])
    curiosity_for(spaces.Discrete(3)).visit(chunk)
    assert chunk.valid.all()


def test_a_scale_begins_at_the_first_movement_and_then_doubles_once_at_most():
    assert grown(np.array([0, 0, 3, 3, 3]), np.array([0, 0.7, 3, 4, 1e9])).tolist() == [0, 0.7, 3, 6, 6]


@pytest.mark.parametrize(("centre", "unit"), [(0, 1), (5000, 1), (0, 1e-6), (0, 1e6)])
def test_near_points_share_counts_whatever_their_units(centre, unit):
    crowd = np.random.default_rng(0).normal(size=(1000, 2)) * [1, 50]
    points = np.float32(centre + unit * np.vstack([crowd, [[9, 0]]]))
    bonus = reach(curiosity_for(spaces.Box(-np.inf, np.inf, (2,))), obs=points)
    assert np.median(bonus) < 0.3
    assert bonus[-1] == 1


def test_a_small_change_in_a_picture_is_new_and_so_is_a_flag_beside_it():
    space = spaces.Dict(picture=spaces.Box(0, 255, (64, 64, 3), np.uint8), flag=spaces.MultiBinary(1))
    pictures = np.full((6, 64, 64, 3), 90, np.uint8)
    pictures[4, 10:14, 20:24] = 30
    bonus = reach(curiosity_for(space), picture=pictures, flag=np.int8([[0], [0], [0], [0], [0], [1]]))
    assert bonus == pytest.approx([1 / 2] * 4 + [1, 1])


def test_saved_state_gives_the_same_bonuses_under_another_seed():
    space = spaces.Box(-9, 9, (3,))
    earlier, later = np.random.default_rng(0).normal(size=(2, 500, 3)).astype(np.float32)
    original = curiosity_for(space)
    reach(original, obs=earlier)
    restored = curiosity_for(space, seed=1, saved=original.arrays())
    np.testing.assert_array_equal(reach(restored, obs=later), reach(original, obs=later))


@pytest.mark.parametrize(
    ("given", "stored"), [(True, {"start": 0.1, "end": 0}), ("True", {"start": 0.1, "end": 0}), (False, 0), (2, 2)]
)
def test_the_switch_stands_for_a_schedule(given, stored):
    assert build_settings({"curiosity": given}).curiosity == stored


def test_cloning_refuses_it():
    with pytest.raises(InputError, match="curiosity"):
        build_settings({"algo": "bc", "curiosity": True})


class Ladder(gym.Env):
    """Each rung has its own way up out of four, and the other three end the episode. Only the top pays."""

    rungs = 12
    observation_space = spaces.Box(0, rungs, (1,), np.float32)
    action_space = spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        self.rung = 0
        return np.float32([0]), {}

    def step(self, action):
        climbs = bool(action == self.rung // 2 % 4)
        self.rung += climbs
        is_won = self.rung == self.rungs
        return np.float32([self.rung]), float(is_won), is_won or not climbs, False, {}


def test_counts_go_on_after_a_resume_and_reports_leave_the_bonus_out(tmp_path):
    def visits():
        (arrays,) = Checkpoints(tmp_path).load(for_training=True).training.values()
        return arrays["curiosity.counts"].sum()

    run = rollcage.train(Ladder, steps=256, out=tmp_path, curiosity=True, workers=0, quiet=True)
    assert visits() == run.steps - run.episodes
    line = lines(tmp_path / "metrics.jsonl")[-1]
    assert line["ppo/curiosity_bonus"] > 0
    assert (run.mean_return, line["ppo/reward_max"]) == (0, 0)
    run = rollcage.resume(tmp_path, 512, env=Ladder, quiet=True)
    assert visits() == run.steps - run.episodes


@pytest.mark.slow
@pytest.mark.parametrize(("curiosity", "expected"), [(False, 0), (True, 1)])
def test_it_finds_a_reward_that_chance_does_not(tmp_path, curiosity, expected):
    run = rollcage.train(Ladder, steps=200_000, out=tmp_path, curiosity=curiosity, workers=0, quiet=True)
    assert rollcage.evaluate(run, Ladder).mean_return == expected


class Tunnel(gym.Env):
    """Each episode has new signs and scenery. Following a sign leads deeper, all else leads back, and the end pays."""

    depth = 16
    observation_space = spaces.Dict(sign=spaces.Discrete(4), scenery=spaces.Box(-1, 1, (8,)))
    action_space = spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.signs = self.np_random.integers(4, size=self.depth + 1)
        self.scenery = self.np_random.uniform(-1, 1, (self.depth + 1, 8)).astype(np.float32)
        self.place = self.steps = 0
        return self.show(), {}

    def show(self):
        return {"sign": self.signs[self.place], "scenery": self.scenery[self.place]}

    def step(self, action):
        self.place = max(0, self.place + (1 if action == self.signs[self.place] else -1))
        self.steps += 1
        is_won = self.place == self.depth
        return self.show(), float(is_won), is_won, self.steps == 40, {}


@pytest.mark.parametrize(("curiosity", "expected"), [pytest.param(False, 0, marks=pytest.mark.slow), (True, 1)])
def test_it_explores_where_no_level_is_seen_twice(tmp_path, curiosity, expected):
    run = rollcage.train(Tunnel, steps=15_000, out=tmp_path, curiosity=curiosity, workers=0, quiet=True)
    assert rollcage.evaluate(run, Tunnel).mean_return == expected
