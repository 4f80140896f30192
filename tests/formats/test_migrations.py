"""Format 1 kept an optimiser's moments as flat vectors. Each must reach the parameter that it belongs to."""

import json
import zipfile

import numpy as np
import pytest
import safetensors.numpy
from formats.stored import FIXTURES

import rollcage
from rollcage.algos.common import flat
from rollcage.data.replay.store import stored_types
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.migrations import format_1, format_2
from rollcage.runs.migrations.stored import Stored
from rollcage.settings.loading import build_settings


def released(kind, folder):
    zipfile.ZipFile(FIXTURES / f"{kind}-1.zip").extractall(folder)
    return folder


def tensors(run, name):
    (path,) = (run / "checkpoints").glob(f"0*/{name}.safetensors")
    return {key[2:]: array for key, array in safetensors.numpy.load_file(path).items() if key.startswith("0/")}


def test_ppos_moments_against_hand_worked_values():
    policy = {"log_std": np.zeros(1), "actor.0.w": np.zeros((2, 2)), "encoder.stats.0.mean": np.zeros(9)}
    training = {"critic.0.b": np.zeros(2), "adam.mu": np.arange(7), "adam.nu": -np.arange(7), "adam.count": np.array(3)}
    format_1.upgrade(
        Stored({"policies": {"main": {"kind": "network"}}, "details": {}}, {"main": policy}, {"main": training}),
    )
    assert training["adam.mu/actor.0.w"].tolist() == [[0, 1], [2, 3]]
    assert training["adam.mu/critic.0.b"].tolist() == [4, 5]
    assert training["adam.nu/log_std"].tolist() == [-6]


@pytest.mark.parametrize(
    ("kind", "moment", "padding"),
    [("ppo", "adam.nu", 1), ("agents", "adam.mu", 1), ("dreamer", "optimiser.squares", 64)],
)
def test_a_format_1_run_resumes_with_the_right_moments_whatever_the_order_in_memory(
    tmp_path, monkeypatch, kind, moment, padding
):
    run = released(kind, tmp_path)
    vector = tensors(run, "training")[moment].ravel()
    # As a renamed layer would, this moves every tensor within the learner's own vectors.
    monkeypatch.setattr(flat, "sorted", lambda names: sorted(names, reverse=True), raising=False)
    # An update at a rate of NaN is discarded, so the learner saves what it loaded.
    monkeypatch.setattr(
        f"rollcage.algos.{'dreamer' if kind == 'dreamer' else 'ppo'}.learner.value_at", lambda *_: np.nan
    )
    rollcage.resume(run, steps=129, quiet=True)

    saved = Checkpoints(run).load(for_training=True)
    named = {name: array for name, array in saved.training[saved.trained[0]].items() if name.startswith(f"{moment}/")}
    expected = [np.pad(named[name].ravel(), (0, -named[name].size % padding)) for name in sorted(named)]
    if kind == "dreamer":  # later defaults are for new runs
        assert (saved.state.learners.details["main"]["reward_weight"], saved.config["dreamer"]["gamma"]) == (
            1,
            1 - 1 / 333,
        )
    assert saved.steps > 128 and len(named) > 8 and np.abs(vector).max() > 0
    mine = np.concatenate(
        [np.arange(each.size) < named[name].size for each, name in zip(expected, sorted(named), strict=True)]
    )
    assert np.array_equal(np.concatenate(expected)[mine], vector[mine])


def test_replay_is_read_with_the_row_type_that_it_stored(tmp_path):
    run = released("dreamer", tmp_path)
    replay = Checkpoints(run).load(for_training=True).state.learners.details["main"]["replay"]
    row, _ = stored_types(json.loads(json.dumps(replay)))
    rows = np.concatenate([np.fromfile(path, row) for path in sorted(run.glob("replay/0/*.rows"))])
    assert len(rows) == replay["log"]["end"] and set(rows["seat"]) == {0, 1, 2, 3}
    assert np.array_equal(rows["first"][rows["before"] == -1], [True] * 4) and rows["terminal"].any()


def test_a_best_score_from_format_1_is_kept_only_where_it_was_a_mean_over_matches(tmp_path):
    alone, together = (Checkpoints(released(kind, tmp_path / kind)).load() for kind in ("ppo", "agents"))
    assert alone.state.best_score > 0 and alone.stats().longest_match == 5
    assert together.state.best_score is None and together.stats().longest_match == 0


def test_a_best_checkpoint_from_format_1_is_kept_when_the_latest_takes_its_place(tmp_path):
    run = released("agents", tmp_path)
    [stored] = run.glob("checkpoints/best-*/policies.safetensors")
    weights = stored.read_bytes()
    rollcage.resume(run, steps=512, quiet=True)
    assert Checkpoints(run).best().steps == 512
    assert (run / "checkpoints" / f"earlier-{stored.parent.name}" / stored.name).read_bytes() == weights


def test_dreamer_s_own_names_in_a_version_1_config_become_those_of_net():
    stored = {"version": 1, "algo": "dreamer", "net": {"encoders": {"map": "skip"}, "image_size": None}}
    net = build_settings(stored | {"dreamer": {"encoders": {"hud": "mlp"}, "image_size": 48}}).net
    assert (net.encoders, net.image_size) == ({"map": "skip", "hud": "mlp"}, 48)


@pytest.mark.parametrize(("tensor", "shape"), [("world.stats.0.mean", (9,)), ("world.0.conv0.w", (2, 2, 3, 4))])
def test_a_central_critic_that_had_no_convolutions_gains_none(tensor, shape):
    content = {"details": {}, "config": {}, "game": {}, "policies": {}}
    format_2.upgrade(Stored(content, {}, {"main": {tensor: np.zeros(shape)}}))
    assert content["details"]["learners"]["critic_sees_images"] == ("conv" in tensor)
