"""The bridge against real engines, named by $GODOT and $GODOT3. `.ci/install-godot` provides both."""

import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
from godot.rig import Scene, dial, free_port, in_background
from helpers import lines

import rollcage
from rollcage.errors import BadValue, Mismatch, RunError

EXAMPLE = Path(__file__).parents[2] / "examples" / "godot"
OLD_GAME = Path(__file__).parent / "old_game"
BEST = 2.0

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    if not os.environ.get("GODOT"):
        pytest.skip("set GODOT to a Godot 4 executable")
    project = tmp_path_factory.mktemp("godot") / "example"
    shutil.copytree(EXAMPLE, project, ignore=shutil.ignore_patterns(".godot"))
    Scene(f"godot:{project}").game.close()
    assert (project / ".godot" / "global_script_class_cache.cfg").exists()
    return project


@pytest.fixture
def project(imported, tmp_path):
    return shutil.copytree(imported, tmp_path / "my game")


@pytest.fixture
def old_game(monkeypatch, tmp_path):
    if not os.environ.get("GODOT3"):
        pytest.skip("set GODOT3 to a Godot 3 executable")
    monkeypatch.setenv("GODOT", os.environ["GODOT3"])
    return f"godot:{shutil.copytree(OLD_GAME, tmp_path / 'old game')}"


def edit(project, old, new):
    script = project / "courier.gd"
    assert old in script.read_text()
    script.write_text(script.read_text().replace(old, new))


def engines(project):
    family = psutil.Process().children(recursive=True)
    return [each for each in family if each.status() != psutil.STATUS_ZOMBIE and str(project) in each.cmdline()]


def faults(run):
    return [event for event in lines(run.path / "events.jsonl") if event["event"] == "fault"]


class Once(rollcage.Callback):
    def __init__(self, steps, act):
        self.steps, self.act = steps, act

    def on_update(self, control, metrics):
        if self.act and control.steps >= self.steps:
            act, self.act = self.act, None
            act()


def test_the_example_trains_to_near_its_best_though_the_engine_is_killed_and_frozen(project, tmp_path):
    mischief = [Once(10_000, lambda: engines(project)[0].kill()), Once(40_000, lambda: engines(project)[0].suspend())]
    settings = {"envs": 1, "faults": {"step_timeout": 5}, "callbacks": mischief, "quiet": True}
    run = rollcage.train(f"godot:{project}", steps=80_000, out=tmp_path / "run", **settings)
    assert [fault["kind"] for fault in faults(run)] == ["crash", "hang"]
    assert "SIGKILL" in faults(run)[0]["message"]
    assert not [each for each in psutil.process_iter(["cmdline"]) if str(project) in (each.info["cmdline"] or ())]
    result = rollcage.evaluate(run, episodes=64)
    assert 0.95 * BEST < result.mean_return <= BEST + 1e-4
    assert result.info["is_success"] > 0.95


def test_training_carries_on_when_play_is_pressed_again(project, tmp_path):
    port = free_port()

    def press_play():
        dial(port).socket.close()  # wait for the trainer, as a person would
        words = ["--headless", "--fixed-fps", "60", "--path", project, f"--port={port}"]
        subprocess.run([os.environ["GODOT"], *words], capture_output=True, timeout=300)

    person = in_background(lambda: (press_play(), press_play()))
    stop = Once(4000, lambda: engines(project)[0].kill())
    run = rollcage.train("godot", steps=10_000, out=tmp_path / "run", env_args={"port": port}, callbacks=[stop])
    person.join(30)
    assert (run.faults, person.is_alive()) == (1, False)
    assert run.steps >= 10_000


def test_the_seed_action_repeat_and_call_reach_the_game(project):
    def play(**args):
        with Scene(f"godot:{project}", call="speed", **args) as scene:
            scene.reset().step([0, 1, 0])
            return scene.board.obs["obs"].tolist(), scene.game.seats[0].info["speed"]

    first = play(seed=1, action_repeat=2)
    assert first[1] == pytest.approx(120 * (1 - 0.9**2))
    assert play(seed=1, action_repeat=2, speedup=4) == first
    assert play(seed=2, action_repeat=2)[0] != first[0]


@pytest.mark.parametrize(
    ("old", "new", "error", "said"),
    [
        ("[offset.x,", "[get_parent().speeed,", RunError, r"script error.*speeed.*courier\.gd"),
        ("[offset.x,", "[NAN,", BadValue, r"agent_0.*'obs' is NaN or null at \[0\]"),
        ("offset.y,", "-INF,", BadValue, r"agent_0.*'obs' is -inf at \[1\]"),
        ("[offset.x,", "[offset,", Mismatch, "Vector arrives as text"),
        ("\tqueue_redraw()", "\tqueue_free()", RunError, "freed"),
    ],
)
def test_a_mistake_in_a_script_is_explained(project, old, new, error, said):
    edit(project, old, new)
    with Scene(f"godot:{project}") as scene, pytest.raises(error, match=f"(?s){said}"):
        scene.reset().step()


def test_a_godot_3_game_trains_to_its_best(old_game, tmp_path):
    run = rollcage.train(old_game, steps=10_000, out=tmp_path / "run", envs=2, workers=0, quiet=True)
    assert rollcage.evaluate(run, episodes=8).returns == [4.0] * 8


def test_godot_3_sends_true_pixels_and_its_bare_nan_is_a_fault(old_game):
    with Scene(old_game, extra_args={"nan_at": 2}) as scene:
        assert scene.reset().step().board.obs["eye_2d"][0].tolist() == [[[255, 0, 0], [255, 255, 0]]]
        with pytest.raises(BadValue, match=r"agent_1.*'obs' is NaN"):
            scene.step()
