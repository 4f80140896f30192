import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

import rollcage
from rollcage.algos.common.normaliser import Normaliser
from rollcage.errors import InputError
from rollcage.nets.network import Network, NetworkSpec
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role

RNG = np.random.default_rng(0)


def box(*shape):
    return spaces.Box(-np.inf, np.inf, shape, np.float32)


def encoder_of(observation, **settings):
    role = compile_role(observation, spaces.Discrete(2))
    return Network(NetworkSpec.choose(role, build_settings({"net": settings})), role).encoder


def features(encoder, **obs):
    params = encoder.init(np.random.default_rng(1)) | encoder.init_stats()
    return encoder(np, params, encoder.arrange(np, params, {name: np.float32([value]) for name, value in obs.items()}))[
        0
    ]


def test_a_set_ignores_order_and_padding_but_not_its_things_or_the_rest_of_the_observation():
    def of(rows, slots=5, hp=1.0):
        encoder = encoder_of(spaces.Dict(crowd=box(slots, 2), hp=box(1)), encoders={"crowd": "set"})
        return features(encoder, crowd=np.pad(np.reshape(rows, (-1, 2)), ((0, slots - len(rows)), (0, 0))), hp=[hp])[
            :-1
        ]

    two = of([[1, 2], [3, -1]])
    assert of([[3, -1], [0, 0], [1, 2]]) == pytest.approx(two, abs=1e-6)
    assert of([[1, 2], [3, -1]], slots=40) == pytest.approx(two, abs=1e-6)
    assert np.abs(of([[1, 2], [3, 1]]) - two).max() > 0.1
    assert np.abs(of([[1, 2], [3, -1]], hp=-1) - two).max() > 0.1
    assert not of([]).any()


def test_a_set_s_statistics_are_of_its_things_alone():
    normaliser = Normaliser(encoder_of(box(3, 1), encoders={"obs": "set"}))
    normaliser.update({"obs": np.float32([[[4], [0], [0]], [[0], [8], [0]]])})
    assert [each.tolist() for each in normaliser.stats.values()] == [[6], [0.5]]


def test_a_world_model_s_guess_at_a_set_is_scored_in_any_order():
    [things] = encoder_of(box(3, 1), encoders={"obs": "set"}).by_key.values()
    arranged = np.float32([[[1, 1], [0, 0], [5, 1]]])  # things at 1 and 5
    count = np.log(3) / 2
    assert things.prediction_error(np, np.float32([[5, 1, 99, count]]), arranged) == pytest.approx(0, abs=1e-6)
    # Both guesses are nearest to 1, so 5 goes unexplained; the third guess, though right, is past the count.
    assert things.prediction_error(np, np.float32([[1, 2, 5, count + 2]]), arranged) == pytest.approx((9 + 1) / 2 + 4)


def test_a_series_has_statistics_by_channel_and_shows_its_newest_row_as_it_is():
    encoder = encoder_of(box(1, 100, 2))
    window = RNG.standard_normal((1, 100, 2))
    assert features(encoder, obs=window)[:2] == pytest.approx(window[0, -1])
    normaliser = Normaliser(encoder)
    normaliser.update({"obs": window[None] + [10, 20]})
    assert normaliser.stats["encoder.stats.0.mean"] == pytest.approx(window[0].mean(0) + np.array([10, 20]))


def test_a_series_is_summarised_by_means_over_spans_that_double():
    encoder = encoder_of(box(6), encoders={"obs": "series"}, normalise=False)
    arranged = encoder.arrange(np, {}, {"obs": np.float32([[1, 3, 4, 8, 9, 7]])})["obs"]
    assert arranged[0, :4, 0].tolist() == [7, 9, 6, 2]


@pytest.mark.parametrize(
    ("space", "encoder"), [(box(5), "set"), (box(), "series"), (spaces.Sequence(box(2)), "series")]
)
def test_an_encoder_that_does_not_suit_is_refused(space, encoder):
    with pytest.raises(InputError, match=f"doesn't suit the {encoder} encoder"):
        encoder_of(space, encoders={"obs": encoder})


class Seismograph(gym.Env):
    """Somewhere in 128 noisy readings is a blip that goes up then down, or down then up. Say which."""

    observation_space = box(128, 2)
    action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.falls, time = self.np_random.integers(2), self.np_random.integers(120)
        window = self.np_random.standard_normal((128, 2), np.float32)
        window[time : time + 4, 0] += np.float32([4, 4, -4, -4]) * (2 * self.falls - 1)
        return window, {}

    def step(self, action):
        return self.observation_space.low.clip(0), float(action == self.falls), True, False, {}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_series_encoder_finds_a_pattern_wherever_it_is(tmp_path, seed):
    run = rollcage.train(Seismograph, steps=20_000, out=tmp_path, seed=seed, workers=0, quiet=True)
    assert rollcage.evaluate(run, episodes=200).mean_return >= 0.9
