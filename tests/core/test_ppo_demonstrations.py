import gymnasium as gym
import jax
import numpy as np
import pytest
from games import Dial, Picture, Remember, Signal
from helpers import lines

import rollcage
from rollcage.algos.common.cloning import cloning_loss
from rollcage.data.demo_sampler import DemoSampler
from rollcage.data.demos import DemoDataset, Demonstration
from rollcage.nets.network import Network, NetworkSpec
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role


def scripted(game, answer, episodes=12):
    """With neither rewards nor a final observation, which cloning doesn't need."""
    for seed in range(episodes):
        obs, _ = game.reset(seed=seed)
        observations = []
        actions = []
        for _ in range(game.turns):
            observations.append(obs)
            actions.append(answer(game.lamp))
            obs, *_ = game.step(actions[-1])
        yield rollcage.Episode(observations, actions)


def unpaid(env):
    return lambda: gym.wrappers.TransformReward(env(), lambda reward: 0.0)


@pytest.fixture
def numbered(tmp_path):
    """A network for Dial, and episodes of 3 and 2 steps whose real actions count from 0 to 4."""
    role = compile_role(Dial.observation_space, Dial.action_space)
    network = Network(NetworkSpec.choose(role, build_settings({})), role)
    demos = DemoDataset(role, ["agent"], network.spec.inputs, 1, tmp_path)
    for match, numbers in enumerate([[0, 1, 2], [3, 4]]):
        obs = {"obs": np.zeros((len(numbers), 3), np.float32)}
        actions = np.float32([[0, number] for number in numbers])
        demos.add(Demonstration(obs, actions, np.tile([True, True, False], (len(numbers), 1))), match)
    demos.finish()
    yield network, demos
    demos.close()


def test_the_loss_is_the_mean_surprise_among_legal_moves_without_padding(numbered):
    network, demos = numbered
    params = {name: 0 * array for name, array in network.init(np.random.default_rng(0)).items()}
    batch = DemoSampler(demos, demos.whole(), size=8, length=4).peek(np.random.default_rng(0), 1)
    gradient = jax.jit(jax.value_and_grad(cloning_loss, has_aux=True), static_argnums=1)
    (loss, _), gradients = gradient(params, network, network.encoder.init_stats(), batch, 0, np.zeros((2, 0)))
    assert (batch.scored.size, batch.scored.sum()) == (6, 5)
    assert float(loss) == pytest.approx(np.log(2) + np.log(2 * np.pi) / 2 + (0 + 1 + 4 + 9 + 16) / 2 / 5)
    assert not gradients["log_std"].any()


def test_a_sequence_goes_on_through_its_episodes_from_one_update_to_the_next(numbered):
    sampler = DemoSampler(numbered[1], numbered[1].whole(), size=1, length=1)
    rng = np.random.default_rng(0)
    drawn = []
    for used in (2, 1, 3, 3, 1):
        drawn += sampler.peek(rng, 3).action[:used, 0, 0, 1].tolist()
        sampler.advance(used)
    assert drawn[:5] in ([0, 1, 2, 3, 4], [3, 4, 0, 1, 2])
    assert drawn[5:] in ([0, 1, 2, 3, 4], [3, 4, 0, 1, 2])


def test_wrong_demonstrations_lead_at_first_and_rewards_once_they_have_faded(tmp_path):
    data = list(scripted(Signal(), lambda lamp: (lamp + 1) % 3))
    settings = {"ppo.data_weight": [[0, 20], [1024, 0]], "ppo.rollout": 32}
    run = rollcage.train(Signal, steps=1024, out=tmp_path, data=data, workers=0, quiet=True, **settings)
    early = lines(tmp_path / "metrics.jsonl")[-1]
    assert early["ppo/cloning_loss"] < 0.2
    assert "ppo/entropy_weight" not in early
    assert rollcage.evaluate(run, Signal, workers=0).mean_return == 0
    run = rollcage.resume(tmp_path, 8192, env=Signal, data=data, quiet=True)
    assert rollcage.evaluate(run, Signal, workers=0).mean_return == pytest.approx(1)


def test_demonstrations_that_come_after_the_fade_are_pointed_out(tmp_path):
    rollcage.train(Signal, steps=256, out=tmp_path, workers=0, quiet=True)
    rollcage.resume(tmp_path, 512, env=Signal, data=list(scripted(Signal(), int)), quiet=True)
    assert "ppo.data_weight is 0" in (tmp_path / "events.jsonl").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "answer", "settings"),
    [
        (Remember, int, {"net.memory": "gru", "ppo.sequence": 3}),
        (Remember, int, {"net.frame_stack": 4}),
        (Picture, int, {}),
        (Dial, lambda lamp: {"lamp": lamp + 1, "volts": np.float32([14 + 6 * lamp])}, {}),
    ],
    ids=["memory", "stacked frames", "a picture", "mixed actions"],
)
def test_demonstrations_alone_teach_a_game_that_pays_nothing(tmp_path, env, answer, settings):
    data = list(scripted(env(), answer))
    run = rollcage.train(unpaid(env), steps=2048, out=tmp_path, data=data, workers=0, quiet=True, **settings)
    assert rollcage.evaluate(run, env, episodes=20, workers=0).mean_return > 0.9
