"""A traced step against the actor's own, which it must match to the bit."""

import numpy as np
import pytest
from export.rig import CASES, MIXED, THREE, box, ordered, saved_run
from gymnasium import spaces

from rollcage.algos.dqn.actor import ExploringActor
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.program import NumpyProgram
from rollcage.nets.tracing import Tracer
from rollcage.policies.saved import SavedPolicy
from rollcage.policies.traced import quickest_step
from rollcage.runs.checkpoints import Checkpoints
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role

MOST_ROWS = 100
MORE_CASES = {
    "text": (ordered(said=spaces.Text(8), at=box(2)), THREE, {}),
    "two frames and no hidden layer": (box(3), MIXED, {"net.frame_stack": 2, "net.hidden": []}),
    "clipped": (box(3, high=0.1), THREE, {"out_of_bounds": "clip", "net.memory": "linear"}),
}


def observations(role, rows, rng):
    return {
        leaf.name: np.clip(rng.normal(1, 3, (rows, *leaf.shape)), leaf.low, leaf.high).astype(leaf.dtype)
        for leaf in role.observation.leaves
    }


def assert_steps_alike(actor, role, ways):
    """Over changes of the batch's size, of the weights and of what is given, with state carried as a collector does."""
    rng = np.random.default_rng(0)
    step = quickest_step(actor, MOST_ROWS)
    for rows in (1, 5, MOST_ROWS, 70, 5, 1):
        state = expected_state = actor.initial_state(rows)
        for is_masked, samples in ways * 2:
            obs = observations(role, rows, rng)
            mask = rng.random((rows, actor.distribution.options)) < 0.8 if is_masked else None
            noise = actor.distribution.draw_noise(rng, rows, extra=actor.extra_noise) if samples else None
            expected_rows, expected_extras, expected_state = actor.step(obs, mask, expected_state, noise)
            found_rows, extras, state = step(obs, mask, state, noise)
            np.testing.assert_array_equal(found_rows, expected_rows, strict=True)
            np.testing.assert_equal(state, expected_state)
            for name in (name for name, width in actor.extras.items() if width):
                np.testing.assert_array_equal(extras[name], expected_extras[name], strict=True)
        actor.load({name: array * np.float32(0.9) + np.float32(0.01) for name, array in actor.params.items()})


@pytest.mark.parametrize("case", CASES | MORE_CASES)
def test_every_network_acts_alike(case, tmp_path):
    observation, action, options = (CASES | MORE_CASES)[case]
    policy = Checkpoints(saved_run(tmp_path, observation, action, **options)).load(False).policies["main"]
    assert_steps_alike(policy.actor(), policy.role, [(False, True), (False, True), (True, True), (False, False)])


def network_with(action, **changes):
    role = compile_role(box(3), action)
    net_spec = NetworkSpec.choose(role, build_settings({"net.activation": "relu"})).to_json() | changes
    network = Network(NetworkSpec.from_json(net_spec, role), role)
    return role, net_spec, network.init(np.random.default_rng(0)) | network.encoder.init_stats()


def test_sac_acts_alike():
    role, net_spec, arrays = network_with(MIXED, layer_norm=True, outputs_deviation=True)
    assert_steps_alike(SavedPolicy("sac", role, net_spec, arrays).actor(), role, [(True, True), (False, False)])


def test_dqn_explores_alike():
    role, net_spec, arrays = network_with(THREE, layer_norm=True)
    actor = ExploringActor(role, net_spec, arrays | {"epsilon": np.array(0.9, np.float32)}, hold=16)
    assert_steps_alike(actor, role, [(True, True), (False, True)])


def test_weights_that_come_back_are_taken_again():
    role, net_spec, first = network_with(THREE)
    actor = SavedPolicy("network", role, net_spec, first).actor()
    step = quickest_step(actor, MOST_ROWS)
    for weights, rows in ((first, 8), ({name: -array for name, array in first.items()}, 3), (first, 8)):
        actor.load(weights)
        arguments = observations(role, rows, np.random.default_rng(0)), None, {}, None
        np.testing.assert_equal(step(*arguments)[1]["outputs"], actor.step(*arguments)[1]["outputs"])


def test_a_program_reads_its_arrays_anew_and_overwrites_none_that_is_read_twice():
    tracer = Tracer()
    gain = np.float32([1, 2])
    x = np.zeros((2, 2), np.float32)
    scaled = tracer.input("x", [2], np.float32) * (tracer.weights("gain", gain) + 1)
    graph = tracer.graph({"y": (scaled + 1) * scaled, "first": scaled[:, :1]})
    program = NumpyProgram(graph, {"x": x}, {"gain": gain})
    x[:] = [[1, 1], [2, 0]]
    program.run()
    np.testing.assert_equal(program.outputs, {"y": [[6, 12], [20, 0]], "first": [[2], [4]]})
    gain[:] = 0
    program.take_weights()
    program.run()
    np.testing.assert_equal(program.outputs, {"y": [[2, 2], [6, 0]], "first": [[1], [2]]})
