import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

import rollcage
from rollcage.algos.interface import algorithm
from rollcage.algos.off_policy import planning
from rollcage.data.demos import Demonstration
from rollcage.data.refitting import SpaceAdapter
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import AGENT_LEAF, GameSpec
from rollcage.training.transfer import transfer_policy

THREE, FOUR = spaces.Discrete(3), spaces.Discrete(4)


def box(*shape):
    return spaces.Box(-1, 1, shape, np.float32)


def ordered(**parts):
    return spaces.Dict(list(parts.items()))


EYE = spaces.Box(0, 255, (36, 36, 1), np.uint8)
BEFORE = ordered(speed=box(2), eye=EYE, room=THREE, foes=spaces.Sequence(ordered(at=box(2))))
AFTER = ordered(
    map=spaces.Box(0, 255, (40, 40, 1), np.uint8),
    loot=spaces.Sequence(box(1)),
    foes=spaces.Sequence(ordered(hp=box(1), at=box(3))),
    room=FOUR,
    radar=box(300),
    eye=EYE,
    speed=box(3),
)


def planned(role, settings):
    algo = algorithm(settings["algo"])
    return algo, algo.plan(build_settings(settings, {"envs": 1}), GameSpec.of("test", {"agent": role}))


def made_up(role, settings):
    """A policy whose every weight and statistic is random."""
    algo, plan = planned(role, settings)
    if settings["algo"] == "dreamer":
        net_spec = algo.presets.choose_net_spec(role, plan)
    elif settings["algo"] == "ppo":
        net_spec = algo.NetworkSpec.choose(role, plan.settings)
    else:
        net_spec = planning.choose_net_spec(role, plan.settings)
    rng = np.random.default_rng(1)
    arrays = algo.initial_params(plan, role, net_spec.to_json(), rng).params
    arrays = {name: (array + rng.normal(0, 0.1, array.shape)).astype(array.dtype) for name, array in arrays.items()}
    return SavedPolicy("network" if settings["algo"] == "ppo" else settings["algo"], role, net_spec.to_json(), arrays)


def outputs(policy, steps):
    actor = policy.actor()
    state = actor.initial_state(4)
    for obs in steps:
        decision = actor.decide(np, obs, None, state, None)
        state = decision.state
    return decision


@pytest.mark.parametrize(
    "settings",
    [
        {"algo": "ppo", "net": {"features": 8, "memory": "gru", "frame_stack": 2}},
        {"algo": "ppo", "net": {"features": 8, "hidden": []}},
        {"algo": "sac", "net": {"features": 8}},
        {"algo": "dreamer"},
    ],
    ids=str,
)
def test_new_inputs_have_no_effect_and_new_actions_are_rare(settings):
    old = compile_role(BEFORE, ordered(tool=THREE, turn=box(1)))
    new = compile_role(AFTER, ordered(duck=spaces.Discrete(2), turn=box(2), tool=FOUR))
    policy = made_up(old, settings)
    moved, report = transfer_policy(policy, new, *planned(new, settings))

    rng = np.random.default_rng(0)
    steps = [
        {leaf.name: rng.uniform(0, 2.9, (4, *leaf.shape)).astype(leaf.dtype) for leaf in new.observation.leaves}
        for _ in range(3)
    ]
    leaves = old.observation.leaves
    was = outputs(policy, [{leaf.name: obs[leaf.name][:, *map(slice, leaf.shape)] for leaf in leaves} for obs in steps])
    now = outputs(moved, steps)
    duck, tool, turn = np.split(now.outputs, [2, 6], axis=1)
    assert np.ptp(was.outputs, axis=0).min() > 1e-3, "the observations must matter"
    assert np.column_stack([tool[:, :3], turn[:, 0]]) == pytest.approx(was.outputs, abs=1e-4)
    assert (
        (tool[:, 3] <= tool[:, :3].max(1) - 4).all() and (duck[:, 1] == duck[:, 0] - 4).all() and not turn[:, 1].any()
    )
    assert (
        "added 'map', 'loot', 'foes/hp', 1 value of 'foes/at', 1 option of 'room', 'radar', 1 value of 'speed'"
        in report
    )
    assert "Actions: kept 'turn', 'tool'; added 'duck', 1 value of 'turn', 1 option of 'tool'." in report


def test_a_lost_value_is_held_at_its_mean_and_a_lost_option_is_gone():
    old, new = compile_role(ordered(a=box(3), b=box(2)), FOUR), compile_role(ordered(a=box(2)), THREE)
    policy = made_up(old, {"algo": "ppo"})
    moved, report = transfer_policy(policy, new, *planned(new, {"algo": "ppo"}))
    a, b = (np.tile(policy.arrays[f"encoder.stats.{index}.mean"], (4, 1)) for index in range(2))
    a[:, :2] = np.random.default_rng(0).uniform(-1, 1, (4, 2))
    assert outputs(moved, [{"a": a[:, :2]}]).outputs == pytest.approx(
        outputs(policy, [{"a": a, "b": b}]).outputs[:, :3], abs=1e-5
    )
    assert "kept 'a'; dropped 1 value of 'a', 'b'" in report and "dropped 1 option of 'action'" in report


def planes(*shape):
    return spaces.Box(0, 255, shape, np.uint8)


SMALL = {"features": 8, "frame_stack": 2}


@pytest.mark.parametrize(
    ("before", "after", "settings"),
    [
        (box(9, 9, 8), box(9, 9, 9), {"algo": "ppo", "net": SMALL}),
        (box(8, 9, 9), box(9, 9, 9), {"algo": "dqn", "net": SMALL}),
        (planes(36, 36, 3), planes(36, 36, 4), {"algo": "ppo", "net": SMALL}),
        (box(200, 2), box(200, 3), {"algo": "ppo", "net": SMALL}),
        (box(5, 5, 2), box(5, 5, 3), {"algo": "dreamer"}),
        (planes(3, 36, 36), planes(4, 36, 36), {"algo": "dreamer"}),
        (planes(36, 36, 3), planes(36, 36, 4), {"algo": "dreamer", "dreamer": {"convolutions": "full"}}),
    ],
    ids=["grid", "planes first", "picture", "series", "dreamer's grid", "light stack", "full stack"],
)
def test_a_new_plane_has_no_effect(before, after, settings):
    policy = made_up(compile_role(before, THREE), settings)
    new = compile_role(after, THREE)
    moved, report = transfer_policy(policy, new, *planned(new, settings))
    after.seed(0)
    steps = [np.stack([after.sample() for _ in range(4)]) for _ in range(2)]
    was = outputs(policy, [{"obs": obs[:, *map(slice, before.shape)]} for obs in steps]).outputs
    assert np.ptp(was, axis=0).max() > 1e-3, "the observations must matter"
    assert outputs(moved, [{"obs": obs} for obs in steps]).outputs == pytest.approx(was, abs=1e-4)
    assert "kept 'obs'; added" in report and "dropped" not in report


@pytest.mark.parametrize("algo", ["ppo", "dqn", "dreamer"])
def test_a_policy_that_is_now_told_which_agent_it_is_plays_as_before_and_has_weights_for_that(algo):
    old = compile_role(box(3), THREE)
    new = old.telling_apart(["left", "right"])
    policy = made_up(old, {"algo": algo})
    moved, _ = transfer_policy(policy, new, *planned(new, {"algo": algo}))
    obs = {"obs": np.ones((4, 3), np.float32), AGENT_LEAF: np.array([0, 1, 0, 1])}
    assert outputs(moved, [obs]).outputs == pytest.approx(outputs(policy, [obs]).outputs, abs=1e-5)
    first = "encoder.0.w" if algo == "dreamer" else "actor.0.w"
    moved.arrays[first][-1] = np.random.default_rng(0).normal(0, 3, moved.arrays[first].shape[1])
    assert np.ptp(outputs(moved, [obs]).outputs, axis=0).max() > 1e-3


@pytest.mark.parametrize(
    ("before", "after"),
    [(box(9, 9, 2), box(11, 11, 2)), (box(200, 2), box(300, 2)), (THREE, box(3)), (box(4, 2), spaces.Sequence(box(2)))],
    ids=["a wider grid", "a longer series", "a choice becomes numbers", "a table becomes a list"],
)
def test_a_change_that_would_lose_what_was_learned_is_refused(before, after):
    old, new = (compile_role(ordered(hp=box(1), view=view), THREE) for view in (before, after))
    with pytest.raises(rollcage.InputError, match="Observation 'view' has changed so much"):
        transfer_policy(made_up(old, {"algo": "ppo"}), new, *planned(new, {"algo": "ppo"}))


def test_an_action_that_becomes_another_kind_is_refused():
    old, new = (compile_role(box(1), ordered(jump=THREE, turn=turn)) for turn in (THREE, box(1)))
    with pytest.raises(rollcage.InputError, match="Action 'turn' has changed so much"):
        transfer_policy(made_up(old, {"algo": "ppo"}), new, *planned(new, {"algo": "ppo"}))


def test_a_policy_with_nothing_in_common_is_refused():
    old, new = compile_role(ordered(a=box(3)), THREE), compile_role(ordered(b=box(3)), THREE)
    with pytest.raises(rollcage.InputError, match="no observation in common"):
        transfer_policy(made_up(old, {"algo": "ppo"}), new, *planned(new, {"algo": "ppo"}))


def test_an_old_recording_is_padded_and_its_new_options_masked():
    old = compile_role(ordered(a=box(1), gone=box(1)), spaces.Discrete(3, start=1))
    new = compile_role(ordered(a=box(2), level=spaces.Discrete(2, start=5)), THREE)
    obs = {"a": np.float32([[0.5], [1]]), "gone": np.zeros((2, 1), np.float32)}
    refitted = SpaceAdapter(old, new).refit(Demonstration(obs, np.float32([[1]]), np.array([[False, True, True]])))
    assert {name: array.tolist() for name, array in refitted.obs.items()} == {"a": [[0.5, 0], [1, 0]], "level": [5, 5]}
    assert (refitted.actions.tolist(), refitted.masks.tolist()) == ([[2]], [[False, False, True]])
    assert SpaceAdapter(old, new).refit(Demonstration(obs, np.float32([[2]]), np.ones((1, 3), bool))) is None


class Doors(gym.Env):
    """Open the door whose lamp is lit. With a `bell`, the last door pays whenever that rings."""

    def __init__(self, doors=3, bell=False):
        self.doors, self.bell = doors, bell
        self.observation_space = spaces.Dict(
            {"lamps": box(doors)} | ({"bell": spaces.Box(0, 900, (1,))} if bell else {})
        )
        self.action_space = spaces.Discrete(doors)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.door = self.np_random.integers(3)
        self.obs = {"lamps": np.eye(self.doors, dtype=np.float32)[self.door]}
        if self.bell:
            rings = self.np_random.random() < 0.25
            self.door, self.obs["bell"] = (3 if rings else self.door), np.float32([800 + 50 * rings])
        return self.obs, {}

    def step(self, action):
        return self.obs, float(action == self.door), True, False, {}


@pytest.mark.parametrize(
    ("algo", "steps"),
    [
        ("dqn", 3000),
        pytest.param("ppo", 20_000, marks=pytest.mark.slow),
        pytest.param("dreamer", 1500, marks=pytest.mark.slow),
    ],
)
def test_a_transferred_policy_plays_as_before_and_then_learns_what_is_new(tmp_path, algo, steps):
    def train(name, steps, **settings):
        run = rollcage.train(Doors, algo, steps, tmp_path / name, workers=0, quiet=True, **settings)
        return rollcage.evaluate(run, episodes=100, workers=0).mean_return

    moved = {"env_args": {"doors": 4, "bell": True}, "start_from": tmp_path / "first"}
    assert train("first", steps) == 1
    assert 0.65 < train("at once", 1, **moved) < 0.85
    assert train("later", 2 * steps, **moved) == 1


@pytest.mark.slow
def test_a_recording_of_the_old_game_teaches_the_new_one(tmp_path):
    rollcage.train(Doors, steps=8192, out=tmp_path / "old", record=True, workers=0, quiet=True)
    settings = {"env_args": {"doors": 4, "bell": True}, "data": tmp_path / "old", "bc.min_return": 1}
    clone = rollcage.train(Doors, "bc", out=tmp_path / "clone", workers=0, quiet=True, **settings)
    assert rollcage.evaluate(clone, episodes=100).mean_return > 0.65
    assert "recorded with other spaces" in (tmp_path / "clone" / "events.jsonl").read_text()
