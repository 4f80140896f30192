import jax
import numpy as np
import pytest
from dreamer.parts import TINY, tiny_agent
from gymnasium import spaces

from rollcage.algos.dreamer.normed import activate, block_linear
from rollcage.algos.dreamer.presets import SIZES
from rollcage.algos.dreamer.world_model import Decoder
from rollcage.device import namespace
from rollcage.nets.encoder import VECTOR


def rng():
    return np.random.default_rng(0)


def logistic(x):
    return 1 / (1 + np.exp(-x))


def test_a_layer_is_rms_norm_then_silu():
    normed = np.array([[3, -4]]) / np.sqrt(12.5 + 1e-4) * [1, 2]
    result = activate(np, {"a.scale": np.float32([1, 2])}, "a", np.float32([[3, -4]]))
    assert result == pytest.approx(normed * logistic(normed), rel=1e-5)


def test_each_block_reads_only_its_own_slice():
    weights = np.float32([[[1], [2]], [[10], [20]]])
    assert block_linear(np, weights, np.float32([[1, 2, 3, 4]])).tolist() == [[5, 110]]


def test_block_weights_take_the_total_width_as_their_fan_in():
    params = tiny_agent(size=SIZES["size1m"]).init(rng())
    fan_ins = {"core.reset.blocks": 512, "core.hidden.blocks": 2048, "core.hidden.w": 2048, "core.deter.w": 512}
    for name, fan_in in fan_ins.items():
        assert params[name].std() == pytest.approx(fan_in**-0.5, rel=0.02)
        assert np.abs(params[name]).max() <= 2.001 * 1.1368 * fan_in**-0.5


def test_the_gru_resets_inside_the_tanh_and_leans_towards_keeping():
    agent = tiny_agent()
    params = agent.init(rng())
    for gate, bias in (("reset", 0.5), ("candidate", 2.0), ("update", 0.25)):
        params[f"core.{gate}.blocks"][:], params[f"core.{gate}.b"][:] = 0, bias
    deter = agent.rssm.advance(np, params, np.full((1, 8), -0.5, np.float32), np.ones((1, 12)), np.ones((1, 8)))
    update = logistic(0.25 - 1)
    assert deter == pytest.approx(update * np.tanh(logistic(0.5) * 2) + (1 - update) * -0.5, rel=1e-5)


def test_latents_keep_a_one_percent_uniform_mix_and_are_sampled_by_their_odds():
    rssm = tiny_agent().rssm
    params = rssm.init_prior(rng())
    params["prior.out.b"] = np.log(np.float32([1e-30, 1, 3])).repeat(TINY.latents)
    probabilities = rssm.prior(np, params, np.zeros((1000, 8), np.float32))
    expected = 0.99 * np.array([0, 0.25, 0.75]) + 0.01 / 3
    assert probabilities[0, :, 0] == pytest.approx(expected)
    classes = rssm.pick(np, probabilities, np.linspace(0, 1, 4000).reshape(1000, 4))
    assert rssm.one_hot(np, classes).reshape(-1, 3, 4).mean((0, 2)) == pytest.approx(expected, abs=1e-3)


def test_the_actor_has_no_uniform_mix():
    agent = tiny_agent()
    params = agent.init(rng()) | {"actor.out.b": np.float32([30, 0, 0])}
    outputs, std = agent.actions(np, params, np.zeros((1, TINY.features), np.float32))
    log_prob, _ = agent.actions.distribution.score(np, outputs, std, None, np.float32([[1]]))
    assert log_prob == pytest.approx([-30])


def test_bounded_reals_are_squashed_and_clipped_and_others_are_not():
    agent = tiny_agent(action=spaces.Box(np.float32([-2, -np.inf]), np.float32([2, np.inf])))
    params = agent.init(rng()) | {"actor.out.b": np.float32([3, 3, 0, -50])}
    mean, std = agent.actions(np, params, np.zeros((1, TINY.features), np.float32))
    assert mean[0] == pytest.approx([np.tanh(3), 3])
    assert std[0] == pytest.approx([0.1 + 0.9 * logistic(2), 0.1])
    assert agent.actions.encode(np, np.float32([[-3, -3]]))[0] == pytest.approx([-1, -np.log(4)])


def test_vectors_are_symlogged_and_whole_numbers_one_hot():
    agent = tiny_agent(spaces.Dict(a=spaces.Discrete(3, start=4), b=spaces.Box(-99, 99, (2,))))
    vector = agent.encoder.arrange(np, {}, {"a": np.array([5]), "b": np.float32([[np.e - 1, -9]])})[VECTOR]
    assert vector[0] == pytest.approx([1, -np.log(10), 0, 1, 0])


def test_observations_are_clipped_when_the_run_asks_for_it():
    def state_after(value, clip):
        agent = tiny_agent(spaces.Box(1, 2, (2,)), clip=clip, size=SIZES["small"])
        obs = {"obs": np.float32([[1, value]])}
        return agent.step(np, agent.init(rng()), obs, None, agent.initial_state(1), None).extras["classes"].tolist()

    assert state_after(900, clip=True) == state_after(2, clip=True) != state_after(900, clip=False)


@pytest.mark.parametrize("convolutions", ["light", "full"])
@pytest.mark.parametrize(
    "space",
    [
        spaces.Box(0, 255, (64, 64, 3), np.uint8),
        spaces.Box(0, 255, (4, 84, 84), np.uint8),
        spaces.Box(0, 255, (37, 150), np.uint8),
        spaces.Box(0, 1, (45, 33, 1), np.float32),
        spaces.Box(-np.inf, np.inf, (40, 50, 2), np.float32),
    ],
    ids=lambda space: str(space.shape),
)
def test_an_image_of_any_size_is_encoded_and_drawn_again(space, convolutions):
    agent = tiny_agent(space, convolutions=convolutions)
    decoder, (stack,) = Decoder(agent.encoder, TINY), agent.encoder.images.values()
    params = agent.init(rng()) | decoder.init(rng())
    obs = agent.spec.inputs.prepare(np, {"obs": np.stack([space.sample(), space.sample()])})
    arranged = agent.encoder.arrange(np, {}, obs)
    assert np.array_equal(
        stack.restore(arranged["obs"]), stack.canvas.pad(np, stack.canvas.item.channels_last(np, obs["obs"]))
    )
    assert agent.encoder(np, params, arranged).shape == (2, agent.encoder.width)
    assert decoder.draw(np, params, np.ones((2, TINY.features), np.float32))["obs"].shape == arranged["obs"].shape


def full_stack_as_in_the_paper(params, x):
    def conv(name, x):
        axes = ("NHWC", "HWIO", "NHWC")
        y = jax.lax.conv_general_dilated(x, params[f"{name}.w"], (1, 1), "SAME", dimension_numbers=axes)
        return y + params[f"{name}.b"]

    for index in range(4):
        x = conv(f"down.{index}", x)
        x = jax.lax.reduce_window(x, -np.inf, jax.lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
        x = activate(jax.numpy, params, f"down.{index}", x)
    for index in (3, 2, 1):
        x = activate(jax.numpy, params, f"up.{index}", conv(f"up.{index}", x.repeat(2, 1).repeat(2, 2)))
    return conv("up.0", x.repeat(2, 1).repeat(2, 2)).reshape(len(x), -1)


@pytest.mark.parametrize("on_cpu", [True, False])
def test_the_full_stack_has_the_values_and_gradients_of_the_papers(monkeypatch, on_cpu):
    monkeypatch.setattr(namespace, "on_cpu", lambda: on_cpu)
    (stack,) = tiny_agent(spaces.Box(0, 255, (32, 48, 3), np.uint8), convolutions="full").encoder.images.values()
    random = rng()
    params = stack.init_down(random, "down") | stack.init_up(random, "up")
    params = {name: array + 0.1 * random.standard_normal(array.shape, np.float32) for name, array in params.items()}
    images = random.standard_normal((2, 32, 48, 3), np.float32)

    def ours(params, x, xp=namespace.xp):
        return stack.up(xp, params, "up", stack.down(xp, params, "down", x))

    def value_and_gradients(function):
        y, pull_back = jax.vjp(function, params, images)
        return jax.tree.leaves((y, pull_back(y)))

    results = jax.jit(value_and_gradients, static_argnums=0)
    expected = results(full_stack_as_in_the_paper)
    np.testing.assert_allclose(ours(params, images, np), expected[0], atol=1e-4)
    for mine, plain in zip(results(ours), expected, strict=True):
        np.testing.assert_allclose(mine, plain, atol=1e-4 * np.abs(plain).max())


def test_each_cell_of_the_light_stack_sees_its_own_16_by_16_pixels():
    agent = tiny_agent(spaces.Box(0, 255, (48, 64, 3), np.uint8))
    images = np.zeros((2, 48, 64, 3), np.uint8)
    images[1, 16:32, 32:48] = rng().integers(256, size=(16, 16, 3))
    tokens = agent.encoder(np, agent.init(rng()), agent.encoder.arrange(np, {}, {"obs": images})).reshape(2, 3, 4, -1)
    assert np.argwhere(np.abs(tokens[0] - tokens[1]).max(2) > 1e-4).tolist() == [[1, 2]]


def test_the_light_stack_starts_by_drawing_the_background_and_seeing_only_what_differs():
    agent = tiny_agent(spaces.Box(0, 255, (40, 36, 3), np.uint8))
    (stack,) = agent.encoder.images.values()
    frames = np.tile(np.uint8([51, 102, 204]), (2, 40, 36, 1))
    frames[1, :4, :4] = 255
    arranged = agent.encoder.arrange(np, {}, {"obs": frames})["obs"]
    params = stack.init_down(rng(), "down") | stack.init_up(rng(), "up")
    params |= stack.centred(params, "down", "up", arranged)
    first_patches = (arranged[:, :48] / 255 - 0.5) @ params["down.0.w"] + params["down.0.b"]
    assert np.abs(first_patches[0]).max() < 1e-5 and np.abs(first_patches[1]).max() > 0.1
    assert logistic(params["up.0.b"][:6]) == pytest.approx([0.2, 0.4, 0.8] * 2)
