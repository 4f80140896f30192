"""Custom encoders, on every runtime."""

import pytest
from core.encoders import Gated, Pooled
from core.test_custom_graphs import Layers, activations, arithmetic, causal, residual, strided, transformer
from export.rig import MIXED, THREE, box, export_and_run, ordered, pixels, saved_run
from gymnasium import spaces

import rollcage

pytestmark = pytest.mark.slow
CASES = {
    "plain": (
        ordered(eye=pixels(36, 36, 3), room=THREE, crowd=spaces.Sequence(box(2))),
        {"net.encoders": {"eye": Pooled, "room": Gated, "crowd": Gated}, "net.memory": "gru"},
    ),
    "flax": (
        ordered(a=box(4, 3), b=box(9, 8, 2), c=box(21, 17, 2), d=box(9, 2), e=box(3), f=box(3)),
        {
            "net.encoders": {
                key: Layers(body)
                for key, body in zip(
                    "abcdef", (transformer, residual, strided, causal, activations, arithmetic), strict=True
                )
            }
        },
    ),
}


@pytest.fixture(scope="module", params=CASES)
def run(request, tmp_path_factory):
    observation, settings = CASES[request.param]
    return saved_run(tmp_path_factory.mktemp("own"), observation, MIXED, **settings)


def test_a_source_file_acts_as_a_custom_encoder_does(run, suffix):
    export_and_run(run, suffix)


def test_a_model_acts_as_a_custom_encoder_does(run):
    assert rollcage.export_policy(run, run / "policy.onnx").exists()
