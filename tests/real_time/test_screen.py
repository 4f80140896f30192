"""A real window, on displays that the tests start."""

import contextlib
import os
import signal
import subprocess
import time

import psutil
import pytest
from export.rig import program
from helpers import command, lines, wait_until
from real_time.rig import SMALL, game_command, logged, opened, screen_file
from watching.link import Link

import rollcage
from rollcage.envs.screen.desktop import WindowInfo, matching, open_desktop
from rollcage.envs.screen.programs import PrivateDisplay
from rollcage.errors import RunError

pytestmark = pytest.mark.integration


@pytest.fixture(autouse=True)
def needs_xvfb():
    program("Xvfb")


@pytest.fixture
def desktop(monkeypatch):
    """It stands for a person's own."""
    with contextlib.closing(PrivateDisplay((800, 600))) as display:
        for name, value in (display.variables | {"SDL_VIDEODRIVER": "x11"}).items():
            monkeypatch.setenv(name, value)
        with contextlib.closing(open_desktop()) as desktop:
            yield desktop


@contextlib.contextmanager
def running(desktop, folder, title, place):
    folder.mkdir(exist_ok=True)
    environment = os.environ | {"SDL_VIDEO_WINDOW_POS": place}
    with subprocess.Popen(game_command(folder, "--title", title), env=environment) as process:
        try:
            yield wait_until(lambda: matching(desktop.windows(), title))[0].id
        finally:
            process.kill()


@pytest.fixture
def attached(desktop, tmp_path):
    with running(desktop, tmp_path, "Lamp Catcher 1.0", "300,200") as window:
        yield (
            screen_file(tmp_path, command=None, window="lamp catch", restart=[{"press": "enter", "until": "not over"}]),
            window,
        )


def lit(picture):
    """The action that scores."""
    return 1 if picture[24:27, :24, 0].max() > 128 else 2


def play(game, choose):
    picture, _ = game.reset()
    total = 0
    for _ in range(400):
        picture, reward, is_over, _, info = game.step(choose(picture))
        total += reward
        if is_over:
            return total, info
    raise AssertionError("it never ended")


def test_the_score_is_paid_and_the_game_is_restarted_in_place(tmp_path):
    with opened(screen_file(tmp_path)) as game:
        idle, _ = play(game, lambda _: 0)
        total, info = play(game, lit)
    assert idle == 0 and total == info["score"] > 0
    keys = {line.split()[1] for line in logged(tmp_path) if line.startswith("down")}
    assert keys <= {"left", "right", "return"} and sum(line.startswith("launch") for line in logged(tmp_path)) == 1
    assert not psutil.Process().children()


@pytest.mark.parametrize(
    ("bug", "changes", "said"),
    [
        ("crash", {}, "window has closed(.|\n)*out of lamps"),
        ("freeze", {"longest_still": 0.5}, "still for 0.5 s"),
        ("no ending", {}, "'score' fell"),
        ("", {"ending": "score < 0", "longest_unchanged": 0.5}, "No reading has changed"),
        ("", {"start": [{"until": "score > 5", "timeout": 0.3}]}, "waited 0.3 s for score > 5, and score is 0"),
    ],
)
def test_a_crash_a_frozen_picture_and_a_missed_ending_are_faults(bug, changes, said, tmp_path):
    with opened(screen_file(tmp_path, bug, **changes)) as game, pytest.raises(RunError, match=said):
        play(game, lambda _: 0)


def test_a_restart_that_fails_launches_it_again(tmp_path):
    with opened(screen_file(tmp_path, restart=[{"press": "space", "until": "not over", "timeout": 0.3}])) as game:
        play(game, lit)
        game.reset()
        assert game.launches == 2 and "'restart' waited" in game.why_launched


def test_functions_stand_in_and_the_mouse_clicks_where_it_is_told(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def is_over(pixels): return pixels[60, 80, 2] > 200\n"
        "def picture(pixels): return pixels[::40, ::40, 0] / 255\n"
        "def reward(now, before): return 0.25\n"
        "def ending(now): return now['over']\n"
        "def start(game): game.press('enter')\n"
    )
    changes = {name: f"mine.py:{name}" for name in ("picture", "reward", "ending")}
    changes |= {"readings": {"over": {"function": "mine.py:is_over"}}, "keys": ["click"], "mouse": {"grid": [4, 2]}}
    with opened(screen_file(tmp_path, start=[{"function": "mine.py:start", "sends": "enter"}], **changes)) as game:
        assert game.observation_space.shape == (3, 4)
        assert play(game, lambda _: [1, 3, 0])[0] % 0.25 == 0
    assert "click 140 30" in logged(tmp_path)


def test_copies_train_on_displays_of_their_own_and_a_crashed_one_is_launched_again(tmp_path):
    class Kill(rollcage.Callback):
        def on_update(self, run, metrics):
            launches = [line for line in logged(tmp_path) if line.startswith("launch")]
            if not metrics["faults"] and len(launches) == 2:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(launches[0].split()[1]), signal.SIGKILL)
            elif len(launches) == 3:
                run.stop()

    name = screen_file(tmp_path)
    run = rollcage.train(name, out=tmp_path / "run", envs=2, ppo={"rollout": 16}, callbacks=[Kill()], **SMALL)
    assert (run.faults, run.stopped_by) == (1, "callback")
    assert rollcage.evaluate(run, episodes=2).episodes == 2
    wait_until(lambda: not psutil.Process().children(recursive=True))


@pytest.mark.parametrize("bug", ["", "deaf"])
@pytest.mark.slow
def test_check_tells_whether_keys_reach_the_game(bug, tmp_path):
    result = rollcage.check(screen_file(tmp_path, bug, keys=["left"]), seconds=2)
    found = [(each.level, each.topic) for each in result.findings]
    assert (("warning" if bug else "note"), "keys") in found and (("note", "delay") in found) == (not bug)
    assert found.count(("note", "restart")) == 2


def test_a_missing_window_lists_those_that_are_open(attached, tmp_path):
    with pytest.raises(rollcage.InputError, match=r"No window matches 'Doom'(.|\n)*'Lamp Catcher 1.0' \(python"):
        opened(attached[0], window="Doom")


def test_an_editor_that_shows_the_game_s_name_is_not_taken_for_it():
    titles = ["doom.yaml - Code", "me@pc: ~/doom", "DOOM Shareware"]
    assert [
        each.id for each in matching([WindowInfo(n, title, None, 1) for n, title in enumerate(titles)], "doom")
    ] == [2]


def test_keys_stop_when_the_game_loses_the_focus_and_reach_no_other_window(desktop, attached, tmp_path):
    name, window = attached
    with running(desktop, tmp_path / "other", "Letters", "0,0") as other, opened(name, ending=None) as game:
        game.reset()
        game.step(1)
        assert desktop.keys_down(["left"])
        desktop.focus(other)
        wait_until(lambda: not desktop.keys_down(["left"]))
        assert game.step(2)[3] and not desktop.keys_down(["right"])
        desktop.focus(window)
        game.reset()
        assert not game.step(2)[3] and desktop.keys_down(["right"])
        wait_until(lambda: not desktop.keys_down(["right"]))  # as nobody steps it
    assert "down right" not in logged(tmp_path / "other")


@contextlib.contextmanager
def training(name, folder):
    arguments = "train", name, "--out", folder / "run", "--set", "ppo.rollout=16", "--set", "net.features=16"
    with subprocess.Popen(command(*arguments), stderr=subprocess.PIPE, text=True) as trainer:
        try:
            wait_until(lambda: lines(folder / "run" / "metrics.jsonl"))
            yield trainer
        finally:
            trainer.kill()


def test_the_panic_key_stops_the_keys_and_saves_the_run(desktop, attached, tmp_path):
    with training(attached[0], tmp_path) as trainer:
        desktop.set_key("f12", True)
        time.sleep(0.2)
        desktop.set_key("f12", False)
        said = trainer.communicate(timeout=60)[1]
    assert "F12 was pressed" in said and "Interrupted and saved" in said and not desktop.keys_down(["left", "right"])
    assert rollcage.load(tmp_path / "run")


@pytest.mark.parametrize("victims", ["the trainer", "the trainer and all below it"])
def test_a_held_key_is_released_after_kill_9(victims, desktop, attached, tmp_path):
    screen_file(
        tmp_path, command=None, window="lamp catch", keys=["left"], ending=None, readings=None, reward=None, start=None
    )
    with training(attached[0], tmp_path) as trainer:
        family = psutil.Process(trainer.pid).children(recursive=True)
        [worker] = [each for each in family if "rollcage.workers.entry" in each.cmdline()]

        def is_stopped_with_it_down():
            worker.suspend()
            wait_until(lambda: worker.status() == psutil.STATUS_STOPPED)
            time.sleep(0.05)
            return desktop.keys_down(["left"]) or worker.resume()

        wait_until(is_stopped_with_it_down)
        for process in family if "below" in victims else ():
            process.kill()
    wait_until(lambda: not desktop.keys_down(["left"]), seconds=20)


def test_a_person_at_the_game_s_own_window_is_recorded_with_their_short_taps(desktop, attached, tmp_path):
    name, _ = attached
    arguments = (
        "play",
        name,
        "--record",
        tmp_path / "demos",
        "--no-open",
        "--set",
        "real_time=4",
        "--set",
        "env_args.ending=0",
    )
    with subprocess.Popen(command(*arguments), stderr=subprocess.PIPE, text=True) as player:
        try:
            address = next(line.split()[1] for line in player.stderr if line.startswith("Page:"))
            with Link(address) as page:
                page.until("view")
                page.send("go")
                page.until("view", lambda view: view["step"] >= 1)
                for key in ("right", "x"):
                    desktop.set_key(key, True)
                    time.sleep(0.08)
                    desktop.set_key(key, False)
                step = page.next("view")["step"]
                page.until("view", lambda view: view["step"] >= step + 3)
                page.send("finish")
                page.until("view", lambda view: view["state"] == "done")
            player.communicate(timeout=60)
        finally:
            player.kill()
    [episode] = rollcage.read_episodes(tmp_path / "demos")
    assert set(episode.actions.tolist()) == {0, 2} and episode.policy == "human"
    assert logged(tmp_path).count("down right") == 1  # theirs, and none of ours
