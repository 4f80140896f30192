"""Notebooks, and signs of life."""

import os
import subprocess
import sys
import textwrap

import pytest
from agents.team_games import train
from helpers import wait_until
from steering.steered_games import Dimmer, Scaled

import rollcage
from rollcage.console import progress
from rollcage.console.messages import Console
from rollcage.runs import remembered


def test_a_process_remembers_the_objects_that_a_run_cannot_store(tmp_path):
    class Local(Dimmer):
        def __init__(self, light):
            self.level = light()

    class Local2(Scaled):
        pass

    objects = {"env_args": {"light": lambda: 2}, "wrappers": [{Local2: {"factor": 5}}]}
    run = train(Local, 128, tmp_path, eval={"every": 128, "function": lambda policy: 7}, **objects)
    assert rollcage.evaluate(run).mean_return == rollcage.evaluate(str(tmp_path)).mean_return == 30
    run = rollcage.resume(run, steps=256, quiet=True)
    assert rollcage.evaluate(run, env_args={"light": lambda: 3}).mean_return == 45

    table = run.history()
    assert table[["steps", "mean_return", "eval/score"]].to_numpy().tolist() == [[128, 30, 7], [256, 30, 7]]
    cell = run._repr_html_()
    assert "256 steps, mean return 30" in cell and "<polyline" in cell

    del remembered._by_run[tmp_path.resolve()]  # as after a restart of the kernel
    with pytest.raises(rollcage.InputError, match="was a Python object"):
        rollcage.evaluate(run)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)


def test_long_work_says_that_it_goes_on_unless_it_is_to_be_quiet(impatient, capsys):
    with progress.Working("Compiling", Console()):
        assert wait_until(lambda: capsys.readouterr().err).startswith("Compiling")
    with progress.Working("Compiling", Console(quiet=True)):
        pass
    assert not capsys.readouterr().err


def test_compiling_and_evaluating_are_such_work(impatient, tmp_path, capsys):
    settings = {"workers": 0, "envs": 4, "ppo.rollout": 32, "ppo.epochs": 4, "net.hidden": [8]}
    run = rollcage.train(Dimmer, steps=128, out=tmp_path, eval={"every": 128, "episodes": 200}, **settings)
    said = capsys.readouterr().err
    assert "Compiling… |" in said and "Evaluating… |" in said
    rollcage.evaluate(run, episodes=200)
    assert "Evaluating… |" in capsys.readouterr().err


@pytest.mark.slow
def test_in_ipython_a_cells_game_trains_and_its_errors_are_short(tmp_path):
    pytest.importorskip("IPython")
    cells = [
        """
        import gymnasium as gym, rollcage
        class Mine(gym.Wrapper):
            def __init__(self, broken=False):
                super().__init__(gym.make("CartPole-v1"))
                self.broken = broken
            def step(self, action):
                if self.broken:
                    self.spede
                return super().step(action)
        """,
        "run = rollcage.train(Mine, steps=256, workers=1, quiet=True, ppo={'rollout': 32})",
        "print('played', rollcage.evaluate(rollcage.resume(run, steps=512, quiet=True)).episodes)",
        "rollcage.train(Mine, env_args={'broken': True}, quiet=True)",
    ]
    script = "from IPython import InteractiveShell\nshell = InteractiveShell.instance(colors='nocolor')\n"
    script += "".join(f"shell.run_cell({textwrap.dedent(cell)!r})\n" for cell in cells)
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    _, played, error = done.stdout.partition("played 10")
    assert played and "RunError: Mine failed 5 times" in error and "self.spede" in error, done.stdout
    assert len(error.splitlines()) < 20 and "rollcage/" not in error.replace(str(tmp_path), ""), error
