import functools

import jax
import numpy as np
import optax
import pytest
from dreamer.parts import TINY, tiny_agent
from gymnasium import spaces

from rollcage.algos.dreamer import optimiser, twohot
from rollcage.algos.dreamer.actor_critic import ActorCritic, Imagined, lambda_returns, track_range
from rollcage.algos.dreamer.blocks import sum_blocks
from rollcage.algos.dreamer.rows import DreamerBatch
from rollcage.algos.dreamer.update import DreamerUpdate
from rollcage.algos.dreamer.world_model import Posterior, WorldModel, balanced_kl
from rollcage.data.chunks import as_rows
from rollcage.device.namespace import xp

GAMMA = 0.9
AGENT = tiny_agent()
WORLD = WorldModel(AGENT, GAMMA)
BEHAVIOUR = ActorCritic(WORLD, horizon=2, entropy=0.0)
RNG = np.random.default_rng(0)
PARAMS = AGENT.init(RNG) | WORLD.init(RNG) | BEHAVIOUR.critic.init(RNG)
UNIFORM = RNG.random((3, 1, TINY.latents), np.float32)
# These programs run once, so compiling them well would be wasted.
jit = functools.partial(jax.jit, compiler_options={"xla_backend_optimization_level": 0})


def column(*values, dtype=np.float32):
    return np.array(values, dtype)[:, None]


def batch_of(first=(0, 0, 0), previous=(0, 1, 2), context=0.0, terminal=(0, 0, 0)):
    flags = (column(*each, dtype=bool) for each in (first, terminal, terminal))
    state = np.full((1, TINY.deter), context, np.float32), np.full((1, TINY.latents), context > 0, np.float32)
    return DreamerBatch(
        {"obs": column(1, 5, -3)[..., None]}, column(*previous)[..., None], column(0, 1, 2), *flags, None, *state
    )


@jit
def observe(batch):
    return WORLD.observe(PARAMS, batch, AGENT.encoder.arrange(xp, {}, jax.tree.map(as_rows, batch.obs)), UNIFORM)


def test_two_hot_interpolates_between_raw_bins():
    values = np.float32([0, 0.05, -3.3, 1234.5, 1e30])
    weights = np.asarray(twohot.encode(values))
    assert (weights > 1e-5).sum(1).tolist() == [1, 2, 2, 2, 1]
    assert weights.sum(1) == pytest.approx(1, abs=1e-5)
    assert weights[1, 128] == pytest.approx(0.05 / np.expm1(20 / 127))
    assert np.asarray(twohot.mean(np, np.log(weights + 1e-30))) == pytest.approx([*values[:4], np.expm1(20)], rel=1e-5)


def test_untrained_rewards_and_values_are_exactly_zero():
    features = RNG.standard_normal((3, TINY.features), np.float32)
    for head in (WORLD.reward, BEHAVIOUR.critic):
        assert not jax.jit(lambda logits: twohot.mean(jax.numpy, logits))(head(np, PARAMS, features)).any()


def test_laprop_matches_the_same_chain_in_optax():
    schedule = optax.linear_schedule(0, 0.1, 3)
    chain = optax.chain(
        optax.scale_by_rms(0.999, 1e-20, eps_in_sqrt=False, bias_correction=True),
        optax.ema(0.9),
        optax.scale_by_learning_rate(schedule),
    )
    ours = theirs = np.float32([1, -2, 3])
    moments, state = optimiser.OptimiserState(np.int32(0), 0 * ours, 0 * ours), chain.init(theirs)
    for gradient in np.float32([[1, 1e-6, 0], [-30, 2e-6, 0], [2, 1e-6, 5], [1, -1e-6, 1], [1, 0, 1]]):
        ours, moments = optimiser.step(ours, gradient, moments, 0.1, warmup=3)
        change, state = chain.update(gradient, state)
        theirs = theirs + change
        assert np.asarray(ours) == pytest.approx(np.asarray(theirs), rel=1e-5)


def test_each_tensors_gradient_is_clipped_by_its_own_norm():
    params = {"a": np.float32([6, 8]), "b": np.zeros((1, 1), np.float32), "c": np.ones(100, np.float32)}
    gradients = {"a": np.float32([0, 30]), "b": np.float32([[-1]]), "c": np.full(100, 0.25, np.float32)}
    tiling = optimiser.Tiling(params)
    clipped = tiling.unpack(np.asarray(jit(tiling.clip)(tiling.pack(gradients), tiling.pack(params))))
    assert [*clipped["a"], *clipped["b"][0], *clipped["c"]] == pytest.approx([0, 3, -3e-4, *[0.25] * 100])
    assert np.array_equal(tiling.pack(params)[tiling.rows_of("c")].ravel()[:100], params["c"])


def test_kl_is_summed_over_latents_floored_per_row_and_trains_each_side_apart():
    posterior = np.float32([[0.9, 0.1], [0.6, 0.4]])[:, :, None].repeat(4, 2)
    prior = np.full_like(posterior, 0.5)
    expected = 4 * (0.9 * np.log(1.8) + 0.1 * np.log(0.2))  # each latent alone is below the floor
    for side in range(2):
        assert np.asarray(jit(balanced_kl)(posterior, prior)[side]) == pytest.approx([expected, 1])
        gradients = jit(jax.grad(lambda *both, side=side: balanced_kl(*both)[side].sum(), (0, 1)))(posterior, prior)
        moves = [np.asarray(each).any((1, 2)).tolist() for each in gradients]
        assert moves == [[side == 1, False], [side == 0, False]]


def test_a_first_row_forgets_the_state_and_even_the_one_hot_of_action_zero():
    fresh = observe(batch_of(first=(1, 0, 0))).deter
    assert np.array_equal(fresh, observe(batch_of(first=(1, 0, 0), previous=(2, 1, 2), context=0.5)).deter)
    assert not np.asarray(fresh[0]).any()  # biases start at zero, so any trace of an action would show
    assert np.asarray(observe(batch_of()).deter[0]).any()


def test_the_context_row_seeds_the_state():
    assert not np.allclose(observe(batch_of(context=0.5)).deter[0], observe(batch_of()).deter[0])


def test_the_learner_reaches_the_states_that_the_actor_had():
    state, deters, classes, previous = AGENT.initial_state(1), [], [], [0]
    for obs, uniform, wanted in zip(batch_of().obs["obs"], UNIFORM, (2, 0, 1), strict=True):
        noise = np.concatenate([99 * np.eye(3, dtype=np.float32)[[wanted]], -np.log(-np.log(uniform))], axis=1)
        action, _, state, extras = AGENT.step(np, PARAMS, {"obs": obs}, None, state, noise)
        deters.append(state["deter"][0])
        classes.append(extras["classes"][0])
        previous.append(action.item())
    posterior = observe(batch_of(first=(1, 0, 0), previous=previous[:3]))
    assert np.asarray(posterior.deter) == pytest.approx(np.stack(deters), abs=1e-5)
    assert np.array_equal(posterior.classes, classes)


def test_the_continue_target_holds_the_discount_and_only_termination_zeroes_it():
    batch = batch_of(terminal=(0, 0, 1))._replace(last=column(1, 0, 1, dtype=bool))
    params = PARAMS | {"continue.out.w": 0 * PARAMS["continue.out.w"], "continue.out.b": np.log(np.float32([4]))}
    arranged = AGENT.encoder.arrange(np, {}, {"obs": batch.obs["obs"][:, 0]})
    _, metrics = jit(WORLD.loss)(params, batch, arranged, observe(batch))
    going_on = -(GAMMA * np.log(0.8) + (1 - GAMMA) * np.log(0.2))
    assert float(metrics["continue_loss"]) == pytest.approx((2 * going_on - np.log(0.2)) / 3, rel=1e-5)


def test_lambda_returns_match_a_hand_worked_case():
    returns = lambda_returns(column(99, 1, 2), column(99, 0.5, 0.8), 0.95, column(99, 10, 20))
    assert np.asarray(returns).ravel() == pytest.approx([1 + 0.5 * (0.05 * 10 + 0.95 * 18), 18])


@pytest.mark.parametrize(("terminal", "target"), [(False, 1 + GAMMA * 10), (True, 1)])
def test_replay_values_stop_at_an_ending_and_bootstrap_only_through_a_time_limit(terminal, target):
    logits = RNG.standard_normal((1, 255), np.float32)
    rows = column(0, 1, 50), column(0, 1, 0, dtype=bool), column(0, terminal, 0, dtype=bool)
    features, imagined, slow = np.ones((3, TINY.features), np.float32), np.float32([7, 10, 70]), np.float32([3, 4, 5])
    loss = jit(BEHAVIOUR.replay_loss)(PARAMS | {"critic.out.b": logits[0]}, *rows, features, imagined, slow)
    log_probs = logits[0] - np.log(np.exp(logits).sum())
    expected = -sum(np.interp(value, twohot.BINS, log_probs) for value in (target, 3)) / 2  # the last row adds nothing
    assert float(loss) == pytest.approx(expected, rel=1e-4)


def test_imagined_steps_are_weighted_by_continues_from_the_start_state_on():
    zeros = column(0, 0, 0)
    features = np.zeros((3, 1, TINY.features), np.float32)
    imagined = Imagined(features, zeros[..., None], None, zeros, column(0.5, 0.8, 0.1), column(1, 2, 9), zeros)
    _, metrics = jit(BEHAVIOUR.loss)(PARAMS, imagined, column(5, 4), 2.0)
    assert float(metrics["actor_loss"]) == pytest.approx(np.log(3) * (0.5 * 2 + 0.4 * 1) / 2, rel=1e-5)
    assert float(metrics["critic_loss"]) == pytest.approx(2 * np.log(255) * (0.5 + 0.4) / 2, rel=1e-5)
    _, with_bonus = jit(BEHAVIOUR.loss)(PARAMS, imagined, column(5, 4), 2.0, 0.1)
    bonus = float(metrics["actor_loss"] - with_bonus["actor_loss"])
    assert bonus == pytest.approx(0.1 * np.log(3) * (0.5 + 0.4) / 2, rel=1e-4)


def test_the_reward_s_loss_is_weighted_in_the_total_and_reported_plain():
    batch = batch_of()
    arranged = AGENT.encoder.arrange(xp, {}, jax.tree.map(as_rows, batch.obs))
    plain, _ = jit(WORLD.loss)(PARAMS, batch, arranged, observe(batch))
    heavy, metrics = jit(WorldModel(AGENT, GAMMA, reward_weight=10).loss)(PARAMS, batch, arranged, observe(batch))
    assert [float(metrics["reward_loss"]), float(heavy - plain)] == pytest.approx(np.log(255) * np.array([1, 9]), 1e-4)


def test_the_whole_loss_discounts_imagined_rewards_once():
    update = DreamerUpdate(BEHAVIOUR, PARAMS, imagined=1, warmup=0, dtype="float32")
    pays = np.log(np.asarray(twohot.encode(np.float32([2])))[0] + 1e-30)
    params = PARAMS | {"reward.out.b": pays, "continue.out.w": 0 * PARAMS["continue.out.w"]}  # continues at 0.5
    arguments = update.initial_state(params), batch_of(), np.zeros(2, np.uint32)
    mean = jit(lambda state, *rest: update.loss(params, state, {}, *rest)[1][1].metrics["imagined_return"])(*arguments)
    assert float(mean) == pytest.approx((2 + 0.5 * 0.95 * 2 + 2) / 2, rel=1e-4)


def test_the_return_scale_starts_at_zero_without_debiasing_and_never_falls_below_one():
    returns = np.arange(101, dtype=np.float32)
    tracked, scale = jit(track_range)(np.zeros(2, np.float32), returns)
    assert [*np.asarray(tracked), float(scale)] == pytest.approx([0.05, 0.95, 1])
    assert float(jit(track_range)(np.float32([5, 95]), returns)[1]) == pytest.approx(90)


def test_imagination_keeps_to_the_actions_that_the_model_thinks_legal():
    starts = Posterior(np.zeros((50, TINY.deter), np.float32), np.zeros((50, TINY.stoch), np.float32), None, None)
    imagine = jit(lambda params: BEHAVIOUR.imagine(params, params, starts, jax.random.key(0), masked=True).action)
    assert np.unique(imagine(PARAMS | {"legal.out.b": np.float32([30, -30, 30])})).tolist() == [0, 2]
    assert np.unique(imagine(PARAMS | {"legal.out.b": np.float32([-60, -30, -60])})).tolist() == [1]


def test_the_decoder_sums_its_errors_and_ignores_padding():
    space = spaces.Dict(a=spaces.Discrete(4), b=spaces.Box(-9, 9, (2,)), c=spaces.Box(0, 255, (40, 36, 1), np.uint8))
    agent = tiny_agent(space)
    decoder = WorldModel(agent, GAMMA).decoder
    params = {name: 0 * array for name, array in decoder.init(RNG).items()}  # predicts 0, even odds, and mid-grey
    obs = {"a": np.array([1]), "b": np.float32([[np.e - 1, 1 - np.e**2]]), "c": np.full((1, 40, 36, 1), 255, np.uint8)}
    loss = jit(decoder.loss)(params, np.ones((1, TINY.features), np.float32), agent.encoder.arrange(np, {}, obs))
    assert float(loss) == pytest.approx(np.log(4) + (1 + 4) + 40 * 36 * 0.25, rel=1e-5)
    weighted = WorldModel(agent, GAMMA, least_numbers=6).decoder  # the two numbers count as six
    more = jit(weighted.loss)(params, np.ones((1, TINY.features), np.float32), agent.encoder.arrange(np, {}, obs))
    assert float(more - loss) == pytest.approx(2 * (1 + 4), rel=1e-4)


def test_blocks_give_the_same_loss_and_gradients_as_one_pass():
    def losses(params, live, fixed):
        return (xp.tanh(live @ params["w"]) * fixed).sum(), {"rows": fixed.sum()}

    def total(params, live, most):
        loss, metrics = sum_blocks(losses, params, live, np.arange(6.0), most)
        return 3 * loss, metrics

    arguments = {"w": RNG.random(2, np.float32)}, RNG.random((6, 2), np.float32)
    gradient = jit(jax.value_and_grad(total, (0, 1), has_aux=True), static_argnums=2)
    for whole, split in zip(*(jax.tree.leaves(gradient(*arguments, most)) for most in (None, 4)), strict=True):
        assert np.asarray(split) == pytest.approx(np.asarray(whole), rel=1e-5)


def test_only_small_rewards_are_scaled_and_the_largest_becomes_one():
    assert np.asarray(twohot.reward_unit(np, np.float32([0, 0.002, 1, 50]))) == pytest.approx([1, 0.002, 1, 1])


def test_the_entropy_target_weighs_the_shortfall_among_legal_moves():
    params = PARAMS | {"actor.out.w": 0 * PARAMS["actor.out.w"], "actor.out.b": np.float32([0, 0, 99])}
    # Even odds of two legal moves, a certain move of three, and an episode's last row, which has no move.
    mask = np.array([[1, 1, 0], [1, 1, 1], [1, 1, 0]], bool)[:, None]
    batch = batch_of(terminal=(0, 0, 1))._replace(mask=mask)
    found = jit(BEHAVIOUR.exploration)(params, np.ones((3, TINY.features), np.float32), batch, 0.5)
    share = np.log(2) / np.log(6)
    assert float(found["entropy_share"]) == pytest.approx(share, rel=1e-5)
    assert float(found["entropy_weight"]) == pytest.approx(0.3 * (0.5 - share), rel=1e-4)
