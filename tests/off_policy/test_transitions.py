import numpy as np
import pytest
from dreamer.parts import FORM, NUMBER, THREE, chunk_of, row_format
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from rollcage.algos.off_policy.rewards import RewardScale
from rollcage.data.demos import DemoDataset, Demonstration
from rollcage.data.replay.hindsight import Hindsight
from rollcage.data.replay.rows import RowBuilder, RowFormat
from rollcage.data.replay.sequences import SequenceSampler
from rollcage.data.replay.store import Replay
from rollcage.data.replay.transitions import TransitionSampler
from rollcage.errors import InputError, RunError
from rollcage.nets.inputs import choose_inputs
from rollcage.spaces.compile import compile_role

RNG = np.random.default_rng(0)


def transitions_of(folder, *chunks, frames=1):
    replay, builder = Replay(folder, FORM.row, None, 1000, 2**20), RowBuilder(FORM, chunks[0].first.shape[1])
    for chunk in chunks:
        replay.add(builder.read(chunk))
    return TransitionSampler(replay, FORM, frames, gamma=0.5)


def told(transitions, steps):
    """Every transition, by its observation: (reward, discount, next observation)."""
    batch = transitions.read(np.unique(transitions.draw(RNG, 500)), steps)
    rows = zip(batch.obs["obs"].ravel(), batch.reward, batch.discount, batch.next_obs["obs"].ravel(), strict=True)
    return {obs: tuple(rest) for obs, *rest in rows}


def episode(start, rewards, ending):
    last = len(rewards) - 1
    return [(t == 0, start + t, 0, r, ending if t == last else "", start + t + 1) for t, r in enumerate(rewards)]


def test_a_sum_stops_at_an_ending_and_only_a_termination_zeroes_the_future(tmp_path):
    chunk = chunk_of(episode(10, [1, 2, 4, 8], "terminated") + episode(20, [16, 32], "truncated"))
    assert told(transitions_of(tmp_path, chunk), steps=3) == {
        10: (1 + 2 / 2 + 4 / 4, 1 / 8, 13),
        11: (2 + 4 / 2 + 8 / 4, 0, 14),
        12: (4 + 8 / 2, 0, 14),
        13: (8, 0, 14),
        20: (16 + 32 / 2, 1 / 4, 22),
        21: (32, 1 / 2, 22),
    }


def test_a_sum_follows_its_own_seat_across_chunks_and_stops_at_the_newest_row(tmp_path):
    first, second = episode(10, [1, 2, 4], ""), episode(20, [8, 16, 32], "")
    transitions = transitions_of(tmp_path, chunk_of(first[:1], second[:2]), chunk_of(first[1:], second[2:]))
    assert told(transitions, steps=3) == {
        10: (2, 1 / 4, 12),
        11: (2, 1 / 2, 12),
        20: (16, 1 / 4, 22),
        21: (16, 1 / 2, 22),
    }


def test_an_episode_that_a_kill_left_open_does_not_run_into_the_next(tmp_path):
    saved = transitions_of(tmp_path, chunk_of(episode(10, [1, 2], ""))).replay.save(keep=1)
    replay = Replay(tmp_path, FORM.row, None, 1000, 2**20)
    replay.restore(saved, pytest.fail)
    replay.add(RowBuilder(FORM, 1).read(chunk_of(episode(20, [4], "terminated"))))
    assert told(TransitionSampler(replay, FORM, 1, 0.5), steps=3) == {10: (1, 1 / 2, 11), 20: (4, 0, 21)}


def test_stacks_are_built_from_frames_stored_once_with_zeros_before_the_episode(tmp_path):
    chunk = chunk_of(episode(10, [0], "terminated") + episode(20, [0, 0, 0], "truncated"))
    transitions = transitions_of(tmp_path, chunk, frames=3)
    batch = transitions.read(np.array([2, 3, 4]), steps=1)
    assert len(transitions.replay) == 6
    assert batch.obs["obs"][..., 0].tolist() == [[0, 0, 20], [0, 20, 21], [20, 21, 22]]
    assert batch.next_obs["obs"][..., 0].tolist() == [[0, 20, 21], [20, 21, 22], [21, 22, 23]]


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(1, 25), st.booleans()), min_size=1, max_size=12),
    st.sampled_from([1, 2**20]),
)
def test_transitions_stay_whole_through_eviction_and_spilling(tmp_path_factory, additions, budget):
    replay, counts = Replay(tmp_path_factory.mktemp("replay"), FORM.row, None, 80, budget), [0, 0, 0]
    for seat, count, begins in additions:
        rows = np.zeros(count, FORM.row)
        counts[seat] += begins  # a gap in the numbers marks a new episode
        rows["seat"], rows["first"][0], rows["obs0"][:, 0] = seat, begins, 500 * seat + counts[seat] + np.arange(count)
        counts[seat] += count
        replay.add(rows)
    held = set(replay.read(np.arange(replay.log.start, replay.log.end))["obs0"].ravel().tolist())
    starts = {value for value in held if value + 1 in held}
    assert replay.transitions == len(starts)
    if starts:
        found = told(TransitionSampler(replay, FORM, 1, 0.5), steps=1)
        assert found.keys() <= starts and all(after == obs + 1 for obs, (_, _, after) in found.items())


@pytest.mark.parametrize(
    ("observations", "terminated", "expected"),
    [
        (3, True, {0: (1, 0.5, 1), 1: (2, 0, 2)}),
        (3, False, {0: (1, 0.5, 1), 1: (2, 0.5, 2)}),
        (2, True, {0: (1, 0.5, 1), 1: (2, 0, 1)}),
        (2, False, {0: (1, 0.5, 1)}),
    ],
)
def test_a_demonstration_gives_every_transition_whose_outcome_is_known(tmp_path, observations, terminated, expected):
    obs = {"obs": np.arange(observations, dtype=np.float32)[:, None]}
    shown = Demonstration(obs, np.zeros((2, 1)), np.ones((2, 3), bool), np.float32([1, 2]), terminated)
    replay = Replay(tmp_path, FORM.row, None, 80, 2**20)
    replay.add(shown.to_rows(FORM))
    assert told(TransitionSampler(replay, FORM, 1, 0.5), steps=1) == expected


def test_demonstrations_are_replayed_from_their_own_nameless_file(tmp_path):
    role = compile_role(spaces.Box(0, 99, (1,), np.float32), spaces.Discrete(3))
    demos = DemoDataset(role, ["agent"], choose_inputs(role.observation, {}, 96, False), 1, tmp_path)
    for match, (obs, terminated) in enumerate([([10, 11, 12], True), ([20, 21], False)]):
        obs = {"obs": np.float32(obs)[:, None]}
        demos.add(Demonstration(obs, np.zeros((2, 1)), np.ones((2, 3), bool), np.float32([1, 2]), terminated), match)
    demos.finish()
    replay = demos.as_replay(np.dtype([("deter", "<f2", (1,))]))
    assert demos.whole().rows().tolist() == [0, 1, 3, 4]
    expected = {10: (2, 0, 12), 11: (2, 0, 12), 20: (1, 0.5, 21)}
    assert told(TransitionSampler(replay, demos.row_format, 1, 0.5), steps=2) == expected
    assert replay.read_stacks(np.array([2, 3]), 2)["obs0"][..., 0].tolist() == [[11, 12], [0, 20]]

    sequences = SequenceSampler(replay, length=1)
    sequences.refresh(np.array([[2], [3]]), np.array([([0.5],)], [("deter", "<f2", (1,))]))
    _, latents = sequences.read(np.array([[2, 3], [3, 4]]))
    assert latents["deter"].ravel().tolist() == [0, 0.5]
    demos.close()
    assert not any(tmp_path.iterdir())


def test_rewards_are_divided_by_the_deviation_of_returns_unless_a_rare_one_is_larger():
    scale = RewardScale(0.5, seats=1, saved={})
    assert scale.divisor == 1
    scale.update(RowBuilder(FORM, 1).read(chunk_of(episode(0, [2, 5], "terminated") + episode(0, [-2], "terminated"))))
    assert scale.divisor == pytest.approx(np.std([2, 6, -2]))
    scale.update(RowBuilder(FORM, 1).read(chunk_of(episode(0, [0] * 200 + [100], "terminated"))))
    assert scale.divisor == 100 / 5


def test_each_seat_s_return_runs_on_from_chunk_to_chunk():
    first, second = episode(10, [1, 2, 4, 8, 16], "terminated"), episode(20, [8, 16, 32], "terminated")
    scale, builder = RewardScale(0.5, seats=2, saved={}), RowBuilder(FORM, 2)
    scale.update(builder.read(chunk_of(first[:2], second[:2])))
    scale.update(builder.read(chunk_of(first[2:], second[2:])))
    returns = np.array([1, 2.5, 5.25, 10.625, 21.3125, 8, 20, 42])
    expected = [8, returns.mean(), 8 * returns.var(), 42]
    assert list(scale.arrays().values()) == pytest.approx(expected)
    assert RewardScale(0.5, seats=1, saved=scale.arrays()).divisor == pytest.approx(returns.std())


class Game:
    """Pays 0 on the goal and -1 off it."""

    def __init__(self, **methods):
        self.methods = {"compute_reward": lambda achieved, desired, info: -1.0 * (achieved != desired)[:, 0]} | methods

    def has(self, name):
        return name in self.methods

    def call_one(self, name, *args):
        try:
            return self.methods[name](*args)
        except Exception as error:
            raise RunError(repr(error)) from None


def walk(folder, places, goal, rewards, terminal=False):
    """The transitions of one episode."""
    number = spaces.Box(-np.inf, np.inf, (1,), np.float32)
    form = row_format(spaces.Dict(achieved_goal=number, desired_goal=number))
    obs = {"achieved_goal": np.float32(places)[:, None], "desired_goal": np.float32(goal)}
    rows = form.blank(np.zeros(len(places)), obs)
    rows["first"][0], rows["last"][-1], rows["terminal"][-1], rows["reward"][1:] = True, True, terminal, rewards
    replay = Replay(folder, form.row, None, 8000, 2**20)
    replay.add(rows)
    return TransitionSampler(replay, form, 1, 0.5)


def hindsight(game, warn=pytest.fail):
    return Hindsight(game, 1, {"ended": 0, "went_on": 0}, warn)


def replayed(relabeller, transitions):
    """A set of (place, goal, reward, discount)."""
    batch = relabeller.relabelled(RNG, transitions, np.arange(2000) % transitions.replay.transitions)
    assert np.array_equal(batch.obs["desired_goal"], batch.next_obs["desired_goal"])
    places, goals = batch.obs["achieved_goal"][:, 0], batch.obs["desired_goal"][:, 0]
    return set(zip(places, goals, batch.reward, batch.discount, strict=True))


def relabel(folder, game, goal, terminal, costs=(0, 0)):
    """Of an episode that passes through 1, 2 and 3."""
    rewards = -1.0 * (np.array([2, 3]) != goal) - costs
    return replayed(hindsight(game), walk(folder, [1, 2, 3], goal, rewards, terminal))


def test_a_new_goal_is_one_achieved_later_and_is_paid_by_the_next_observation(tmp_path):
    assert relabel(tmp_path, Game(), goal=7, terminal=False) == {(1, 2, 0, 0.5), (1, 3, -1, 0.5), (2, 3, 0, 0.5)}


def test_a_death_stays_an_ending_whatever_the_goal(tmp_path):
    assert relabel(tmp_path, Game(), goal=7, terminal=True) == {(1, 2, 0, 0.5), (1, 3, -1, 0.5), (2, 3, 0, 0)}


@pytest.mark.parametrize(
    ("game", "goal", "terminal"),
    [(Game(), 3, True), (Game(compute_terminated=lambda achieved, desired, info: achieved == desired), 7, False)],
)
def test_where_success_ends_an_episode_so_does_a_relabelled_one(tmp_path, game, goal, terminal):
    assert relabel(tmp_path, game, goal, terminal) == {(1, 2, 0, 0), (1, 3, -1, 0.5), (2, 3, 0, 0)}


def distance(achieved, desired, info):
    return -np.abs(achieved - desired)[:, 0]


@pytest.mark.parametrize(
    "function",
    [lambda a, d, info: 0.0 if np.linalg.norm(a - d) < 0.5 else -1.0, lambda a, d, info: 0 if a == d else -1],
    ids=["one answer for a batch", "raises on a batch"],
)
def test_a_reward_function_for_one_goal_is_refused_after_one_call(tmp_path, function):
    calls = []
    game = Game(compute_reward=lambda *args: calls.append(args) or function(*args))
    with pytest.raises(InputError, match=r"(?s)can't use compute_reward.*a row for each goal.*axis=-1"):
        relabel(tmp_path, game, goal=7, terminal=False)
    assert len(calls) == 1


def test_a_reward_function_that_never_works_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"KeyError\('speed'\)\n.*empty info"):
        relabel(tmp_path, Game(compute_reward=lambda a, d, info: info[0]["speed"]), goal=7, terminal=False)


def test_a_cost_outside_the_reward_function_is_kept(tmp_path):
    expected = {(1, 2, -7, 0.5), (1, 3, -8, 0.5), (2, 3, 0, 0.5)}
    assert relabel(tmp_path, Game(), goal=7, terminal=False, costs=(7, 0)) == expected


def test_a_bonus_for_the_real_goal_is_not_paid_for_missing_another(tmp_path):
    expected = {(1, 2, 10, 0.5), (2, 3, 0, 0.5)}
    assert relabel(tmp_path, Game(), goal=2, terminal=False, costs=(-10, 0)) == expected


def test_a_graded_reward_that_is_scaled_stays_on_its_scale(tmp_path):
    places = np.arange(9)
    rewards = -0.25 * (20 - places[1:]) - 3 * (places[1:] == 4)
    found = replayed(hindsight(Game(compute_reward=distance)), walk(tmp_path, places, 20, rewards))
    assert found == {(at, to, -0.25 * (to - at - 1) - 3 * (at == 3), 0.5) for at in places for to in places[at + 1 :]}


def test_steps_that_touch_a_huge_frame_keep_their_real_goal_and_limited_reward(tmp_path):
    found = replayed(hindsight(Game(compute_reward=distance)), walk(tmp_path, [1, 2, 1e9, 3], 7, [-5, -10, -4]))
    assert found == {(1, 2, 0, 0.5), (1, 3, -1, 0.5), (1, 7, -5, 0.5), (2, 7, -10, 0.5), (1e9, 3, 0, 0.5)}


def test_a_batch_whose_rewards_fail_keeps_its_real_goals(tmp_path):
    game, warnings = Game(), []
    relabeller, transitions = hindsight(game, warnings.append), walk(tmp_path, [1, 2], 7, [-1])
    works = game.methods["compute_reward"]
    for function, expected in [(works, (1, 2, 0, 0.5)), (lambda *_: 1 / 0, (1, 7, -1, 0.5)), (works, (1, 2, 0, 0.5))]:
        game.methods["compute_reward"] = function
        assert replayed(relabeller, transitions) == {expected}
    assert len(warnings) == 1 and "ZeroDivisionError" in warnings[0]


def test_a_run_of_transitions_comes_with_its_history_and_the_actors_memory_before_that(tmp_path):
    role = compile_role(NUMBER, THREE)
    form = RowFormat(choose_inputs(role.observation, {}, 64), role, memory=1)
    chunk = chunk_of(episode(10, [0] * 5, "terminated") + episode(20, [1, 2, 4, 8, 16], "truncated"))
    chunk.extras["memory"] = -chunk.obs["obs"]
    replay = Replay(tmp_path, form.row, None, 1000, 2**20)
    replay.add(RowBuilder(form, 1).read(chunk))

    batch = TransitionSampler(replay, form, 1, 0.5).read_runs(np.array([10, 1]), steps=2, context=2, memory=1)
    history = batch.history
    seen = history.obs["obs"][..., 0]
    assert seen[0].tolist() == [12, 13, 14, 15, 20, 21, 22, 23, 24, 25, 25] and history.memory[0] == -11
    assert history.first[0, :-1].nonzero()[0].tolist() == [4]
    own, following = (each["obs"].reshape(2, -1).tolist() for each in (batch.obs, batch.next_obs))
    assert own[0] == [13, 14, 24, 20, 21, 22, 23, 24]  # 15 is a final observation
    assert following[0] == [15, 15, 25, 22, 23, 24, 25, 25]
    assert batch.reward[3] == 1 + 2 / 2 and batch.discount[0] == 0
    # The second run reaches back past the oldest row.
    assert own[1] == [11] * 6 + [10, 11] and history.first[1, history.starts[1, 6]]
    assert np.take_along_axis(seen, history.starts, 1).tolist() == own
    assert np.take_along_axis(seen, history.ends, 1).tolist() == following
