"""A `screen:` game on the Windows desktop. It takes the keyboard for a minute."""

import contextlib
import subprocess
import time

import psutil
import pytest
import win32api
import win32con
from helpers import command, lines, wait_until
from real_time.rig import game_command, logged, opened, screen_file

import rollcage
from rollcage.envs.screen.desktop import matching, open_desktop


def test_a_launched_game_is_read_played_clicked_and_restarted(folder):
    with opened(screen_file(folder, keys=[["left", "right"], ["w", "click"]], mouse={"grid": [4, 2]})) as game:
        for _ in range(2):
            picture, _ = game.reset()
            total = 0
            is_over = False
            while not is_over:
                side = 1 if picture[24:27, :24, 0].max() > 128 else 2
                picture, reward, is_over, _, info = game.step([side, side, 3, 0])
                total += reward
            assert total == info["score"]
        assert game.launches == 1
    assert {"down left", "down right", "down w", "down return", "click 140 30"} <= set(logged(folder))


@pytest.mark.parametrize("ending", ["panic", "kill"])
def test_no_key_stays_down_once_training_ends(ending, folder):
    desktop = open_desktop()
    name = screen_file(
        folder, command=None, window="lamp catch", keys=["left"], ending=None, start=None, readings=None, reward=None
    )
    with pytest.raises(rollcage.InputError, match="No window matches"):
        opened(name)
    arguments = "train", name, "--out", "run", "--set", "ppo.rollout=16", "--set", "net.features=16"
    with contextlib.ExitStack() as running:
        game = running.enter_context(subprocess.Popen(game_command(folder)))
        running.callback(lambda: [each.kill() for each in [*psutil.Process(game.pid).children(), game]])
        wait_until(lambda: matching(desktop.windows(), "lamp catch"))
        trainer = running.enter_context(subprocess.Popen(command(*arguments), stderr=subprocess.PIPE))
        running.callback(trainer.kill)
        wait_until(lambda: lines(folder / "run" / "metrics.jsonl") or trainer.poll() is not None)
        wait_until(lambda: logged(folder)[-1] == "down left", seconds=20)
        if ending == "panic":
            # By its virtual key, since Wine 8 leaves a bare scan code out of the keyboard's state.
            win32api.keybd_event(win32con.VK_F12, 0, 0)
            time.sleep(0.3)
            win32api.keybd_event(win32con.VK_F12, 0, win32con.KEYEVENTF_KEYUP)
            assert b"Interrupted and saved" in trainer.communicate(timeout=120)[1]
        for process in psutil.Process(trainer.pid).children(recursive=True) if ending == "kill" else ():
            with contextlib.suppress(psutil.Error):
                if "guardian" not in " ".join(process.cmdline()):  # it deletes the temporary files
                    process.kill()
        time.sleep(1)  # for keys that are on their way to the game
        wait_until(lambda: logged(folder)[-1] == "up left", seconds=20)
