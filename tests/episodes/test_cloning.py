import json
import math
import shutil
import signal
from pathlib import Path

import gymnasium as gym
import minari
import numpy as np
import pytest
from episodes.cast import QUICK, Everything, Relay, play
from games import Dial, Picture, Remember, Signal
from gymnasium import spaces
from helpers import lines
from hypothesis import given
from hypothesis import strategies as st

import rollcage
from rollcage import Episode
from rollcage.data.demo_sampler import shuffled
from rollcage.data.demos import Split
from rollcage.data.episodes.exports import export
from rollcage.data.episodes.reading import Recording
from rollcage.runs.policy import load_policy

pytestmark = pytest.mark.integration

FIXTURES = Path(__file__).parent / "fixtures"
LAMPS = np.eye(3, dtype=np.float32)


def clone(game, data, out, **settings):
    return rollcage.train(game, "bc", data=data, out=out, workers=0, quiet=True, **settings)


def score(run, **options):
    return rollcage.evaluate(run, episodes=30, **options).mean_return


def lamp(game):
    return game.lamp


@pytest.fixture(scope="module")
def dial(tmp_path_factory):
    episodes = play(Dial(), lambda game: {"lamp": game.lamp + 1, "volts": np.float32([14 + 6 * game.lamp])}, 40)
    return clone(Dial, episodes, tmp_path_factory.mktemp("dial"))


def test_a_clone_of_mixed_actions_is_an_ordinary_run(dial):
    assert dial.stopped_by == "validation" and dial.episodes == 40
    assert score(dial) > 0.99 and score(dial, best=True) > 0.99
    action, _ = rollcage.load(dial).act(LAMPS[2])
    assert action["lamp"] == 3 and action["volts"] == pytest.approx([26], abs=0.3)
    reports = lines(dial.path / "metrics.jsonl")
    assert reports[-1]["steps"] == dial.steps and reports[-1]["bc/validation_accuracy"] == 1
    assert np.exp(load_policy(dial).arrays["log_std"]) == pytest.approx([0.1])


def test_ppo_starts_from_a_clone(dial, tmp_path):
    assert rollcage.train(Dial, steps=64, out=tmp_path, start_from=dial, **QUICK).mean_return > 0.9


def test_a_noisy_expert_is_fitted_with_its_own_odds_and_deviation(tmp_path):
    rng = np.random.default_rng(0)
    actions = [{"lamp": 1 + (rng.random(50) < 0.25), "volts": rng.normal(20, 3, (50, 1))} for _ in range(100)]
    run = clone(Dial, [Episode(LAMPS[[0] * 50], each) for each in actions], tmp_path, bc={"validation": 0.4})
    entropy = -(0.25 * math.log(0.25) + 0.75 * math.log(0.75)) + math.log(0.3 * math.sqrt(2 * math.pi * math.e))
    assert lines(tmp_path / "metrics.jsonl")[-1]["bc/validation_loss"] == pytest.approx(entropy, abs=0.05)
    sampled, _ = rollcage.load(run, seed=0).act(LAMPS[[0] * 4000], deterministic=False)
    assert (sampled["lamp"] == 2).mean() == pytest.approx(0.25, abs=0.04)
    assert sampled["volts"].std() == pytest.approx(3, rel=0.07)


def test_the_weights_from_before_overfitting_are_kept(tmp_path):
    rng = np.random.default_rng(0)
    noise = [Episode(rng.normal(size=(10, 30)), rng.integers(3, size=10)) for _ in range(30)]
    run = clone(None, noise, tmp_path / "long")
    reports = lines(run.path / "metrics.jsonl")
    assert len(reports) == 11 and reports[-1]["bc/validation_loss"] > 1.3 * reports[0]["bc/validation_loss"]
    first = clone(None, noise, tmp_path / "short", bc={"epochs": reports[0]["bc/epochs"]})
    np.testing.assert_equal(load_policy(run).arrays, load_policy(first).arrays)


@pytest.mark.parametrize("net", [{"memory": "lstm"}, {"frame_stack": 4}], ids=str)
def test_a_clone_with_memory_recalls_the_first_observation(net, tmp_path):
    assert score(clone(Remember, play(Remember(), lamp, 60), tmp_path, net=net, bc={"epochs": 100})) == 1


def test_memory_runs_on_from_one_minibatch_to_the_next(tmp_path):
    """With windows of two steps, the last answer is right only if the state crosses a window's edge."""
    clone(Remember, play(Remember(), lamp, 60), tmp_path, net={"memory": "gru"}, bc={"sequence": 2, "epochs": 150})
    assert lines(tmp_path / "metrics.jsonl")[-1]["bc/validation_accuracy"] == 1


@pytest.mark.slow
def test_a_clone_learns_from_pictures(tmp_path):
    assert score(clone(Picture, play(Picture(), lamp, 20), tmp_path, bc={"epochs": 10})) == 1


def test_recorded_masks_are_used_in_every_space(everything, tmp_path):
    run = clone(
        Everything, everything[0], tmp_path, net={"image_size": 36, "features": 8}, bc={"epochs": 1, "lr": 1e-9}
    )
    (report,) = lines(tmp_path / "metrics.jsonl")
    reals = 2 * math.log(report["bc/error"] * math.sqrt(2 * math.pi * math.e))
    assert report["bc/loss"] - reals == pytest.approx(math.log(2), abs=0.03)  # two of three options are legal
    assert load_policy(run).masked and score(run) == 3


def test_each_kind_of_agent_gets_a_clone_of_the_chosen_policies(relay, tmp_path):
    run = clone(None, relay, tmp_path, bc={"policies": ["voice", "legs"], "epochs": 100})
    assert rollcage.evaluate(run, Relay).by_policy == {"caller": 1, "runner": 1}
    assert lines(tmp_path / "metrics.jsonl")[0].keys() >= {"bc/caller/loss", "bc/runner/validation_accuracy"}


def test_one_agent_s_best_episodes_become_a_partner(relay, tmp_path):
    partner = clone(Relay, relay, tmp_path / "clone", bc={"agents": "runner", "min_return": 1, "epochs": 100})
    seating = {
        "policies": {"mate": {"kind": "cloned", "run": partner, "deterministic": True}},
        "lineup": {"runner": "mate"},
    }
    assert rollcage.train(Relay, steps=100, out=tmp_path / "ppo", **seating, **QUICK).by_policy["mate"] == 1


def test_a_data_set_that_minari_collected_is_cloned(tmp_path, monkeypatch, recwarn):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    collector = minari.DataCollector(Signal())
    play(collector, lambda game: game.unwrapped.lamp, 20)
    collector.create_dataset("signal-v0")
    assert score(clone(None, tmp_path / "signal-v0", tmp_path / "clone", bc={"epochs": 100}), env=Signal) == 1


def test_our_minari_export_keeps_the_names_that_cloning_picks_by(relay, tmp_path):
    export(Recording(relay, "runner"), "minari", tmp_path / "set")
    run = clone(Relay, tmp_path / "set", tmp_path / "clone", bc={"policies": "legs", "epochs": 1})
    assert run.episodes == len(list(rollcage.read_episodes(relay, policies="legs")))


class Steered(Signal):
    """Spaces as a Godot game declares them: the real numbers come before the choice."""

    observation_space = spaces.Dict(obs=Signal.observation_space)
    action_space = spaces.Dict([("move", spaces.Box(-1, 1, (2,), np.float32)), ("fire", spaces.Discrete(3))])

    def show(self):
        return {"obs": super().show()}

    def grade(self, action):
        return float(action["fire"] == self.lamp and np.allclose(action["move"], [0.5, 1 - self.lamp], atol=0.1))


def demo(count=10):
    episodes = play(Steered(), lambda game: {"move": np.float32([0.5, 1 - game.lamp]), "fire": game.lamp}, count)
    return [
        [
            [obs["obs"].tolist() for obs in each.observations],
            [[*a["move"].tolist(), float(a["fire"])] for a in each.actions],
        ]
        for each in episodes
    ]


def test_a_folder_of_godot_demos_is_cloned(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(demo()) + "\r\n", encoding="utf-8-sig")
    (tmp_path / "b.json").write_text(json.dumps([*demo(), [[[0, 0, 1]], []]]))
    run = clone(Steered, tmp_path, tmp_path / "clone")
    assert run.episodes == 20 and score(run) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[[[0,0,1],[0,1,0]],[[0.5,1]]]]", "2 per action, but the game has 3 and 3"),
        ("[[[[0,0,1],[0,1]],[[0,0,1]]]]", "differ in length"),
        ("[[[[0,0,null],[0,1,0]],[[0,0,1]]]]", "'obs' is nan"),
        ("[[[[0,0,1],[0,1,0]],[[0,0,0.5]]]]", "'fire' holds 0.5"),
        ("[[[[0,0,nan]", "isn't valid JSON"),
        ("[" * 100_000, "isn't valid JSON"),
        ('{"obs": []}', "isn't a Godot demo"),
        ("[]", "nothing to learn from"),
    ],
    ids=range(8),
)
def test_a_bad_godot_demo_is_refused(text, message, tmp_path):
    (tmp_path / "demo.json").write_text(text)
    with pytest.raises(rollcage.InputError, match=message):
        clone(Steered, tmp_path / "demo.json", tmp_path / "clone")


def test_godot_demos_need_the_keys_that_they_lack_to_be_skipped(tmp_path):
    class Filmed(Steered):
        observation_space = spaces.Dict(obs=Signal.observation_space, camera_2d=Picture.observation_space)

        def show(self):
            return super().show() | {"camera_2d": Picture.show(self)}

    (data := tmp_path / "demo.json").write_text(json.dumps(demo(20)))
    with pytest.raises(rollcage.InputError, match=r"net\.encoders\.camera_2d=skip"):
        clone(Filmed, data, tmp_path / "clone")
    assert score(clone(Filmed, data, tmp_path / "clone", net={"encoders": {"camera_2d": "skip"}}), env=Filmed) == 1


@pytest.mark.parametrize(
    ("data", "bc", "message"),
    [
        (None, {}, "needs episodes"),
        ("nowhere", {}, "nothing at"),
        ([(LAMPS, [0, 1, 2])], {}, "rollcage.Episode"),
        ([Episode(LAMPS, [0])], {}, "has 3 steps, but the episode has 1"),
        ([Episode(LAMPS, [0, 1]), Episode(LAMPS[:, :2], [0, 1])], {}, r"shape \(3, 2\).*\n  in episode 2"),
        ([Episode(LAMPS, [0, 3])], {}, "outside Discrete"),
        ([Episode(LAMPS, [0, 1], masks=[[1, 1, 0], [1, 0, 1]])], {}, "step 1 is one that its mask forbids"),
        ([Episode(LAMPS, [0, 1])], {"min_return": 5}, "1 earned less"),
        ([Episode(LAMPS, [0, 1], policy="human")], {"policies": "humans"}, "Did you mean 'human'"),
    ],
)
def test_bad_data_is_refused_and_leaves_no_folder(data, bc, message, tmp_path):
    with pytest.raises(rollcage.InputError, match=message):
        clone(Signal, data, tmp_path / "clone", bc=bc)
    assert not (tmp_path / "clone").exists()


def test_one_long_episode_holds_out_its_end(tmp_path):
    run = clone(gym.make("CartPole-v1"), [Episode(np.ones((100, 4)), [0] * 90 + [1] * 10)], tmp_path, bc={"epochs": 20})
    (report,) = lines(tmp_path / "metrics.jsonl")
    assert run.steps == 20 * 90 and report["bc/validation_accuracy"] == 0


def test_ctrl_c_saves_the_clone_so_far(tmp_path):
    class Impatient(rollcage.Callback):
        def on_update(self, run, metrics):
            run.log("answer", run.policy().act(LAMPS[2])[0])
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        clone(Signal, play(Signal(), lamp, 20), tmp_path, callbacks=[Impatient()])
    assert [report["answer"] for report in lines(tmp_path / "metrics.jsonl")] == [2] and score(tmp_path) == 1


@given(st.lists(st.integers(1, 12), min_size=1, max_size=9), st.integers(1, 4), st.none() | st.integers(1, 5))
def test_an_epoch_scores_each_row_once_and_keeps_episodes_in_order(lengths, sequences, length):
    stops = np.cumsum(lengths)
    starts = stops - lengths
    order, scored = shuffled(np.random.default_rng(0), Split(starts, (starts + stops) // 2, stops), sequences, length)
    assert sorted(order[scored]) == [row for a, b in zip(starts, stops, strict=True) for row in range((a + b) // 2, b)]
    for sequence in order.reshape(-1, sequences).T if length else ():
        assert all(row in (-1, *starts, before + 1) for before, row in zip([-1, *sequence], sequence, strict=False))


def test_a_clone_s_checkpoint_of_format_1_still_acts():
    assert rollcage.load(FIXTURES / "clone-1").act(LAMPS)[0].tolist() == [0, 1, 2]


class StopAfter(rollcage.Callback):
    def __init__(self, checks):
        self.left = checks

    def on_update(self, run, metrics):
        self.left -= 1
        if not self.left:
            run.stop()


def noisy_demonstrations(count=12):
    rng = np.random.default_rng(0)
    observations = rng.normal(size=(count, 40, 3)).astype(np.float32)
    return [
        rollcage.Episode(each, (each[:, :1] + rng.normal(size=(40, 1))).astype(np.float32)) for each in observations
    ]


def test_a_resumed_clone_ends_exactly_as_one_that_never_stopped(tmp_path):
    data, options = noisy_demonstrations(), {"algo": "bc", "quiet": True, "bc": {"minibatch": 8, "patience": 7}}
    whole = rollcage.train(data=data, out=tmp_path / "whole", **options)
    part = rollcage.train(data=data, out=tmp_path / "parts", callbacks=[StopAfter(6)], **options)
    resumed = rollcage.resume(part, data=data, quiet=True)
    assert part.steps < resumed.steps == whole.steps and resumed.stopped_by == "validation"
    ours, theirs = (lines(run.path / "metrics.jsonl") for run in (resumed, whole))
    for key in ("bc/validation_loss", "bc/lr"):
        assert [report[key] for report in ours] == [report[key] for report in theirs]
    assert ours[-1]["bc/lr"] < ours[0]["bc/lr"]
    assert rollcage.load(resumed).act([1, 2, 3])[0] == rollcage.load(whole).act([1, 2, 3])[0]
    assert rollcage.resume(resumed, data=data, quiet=True).steps == whole.steps

    with pytest.raises(rollcage.InputError, match="isn't what"):
        rollcage.resume(part, data=data[1:])


def test_a_clone_of_format_2_resumes_and_one_of_format_1_says_why_it_cannot(tmp_path):
    fixtures = shutil.copytree(FIXTURES, tmp_path / "fixtures")
    stored = lines(fixtures / "clone-2" / "metrics.jsonl")[-1]
    resumed = rollcage.resume(fixtures / "clone-2", data=noisy_demonstrations(), quiet=True)
    later = lines(resumed.path / "metrics.jsonl")[2]
    assert later["bc/epochs"] == stored["bc/epochs"] + 1 and later["bc/loss"] < stored["bc/loss"]
    with pytest.raises(rollcage.InputError, match="start_from"):
        rollcage.resume(fixtures / "clone-1")
