"""Follow docs/tutorial.md word for word. A script stands in for the person who watches and plays."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import cli
from watching.link import Link
from watching.rig import Command

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text("utf-8")


def watch(arguments):
    with Command(*arguments) as command:
        with Link(command.address) as link:
            assert link.next("view", lambda view: view.get("step"))
        command.interrupt()


def towards_the_coin(view):
    x, y = next(part["values"] for part in view["observation"] if part["name"] == "to_coin")
    return int(x > 0) if abs(x) >= abs(y) else 2 + int(y > 0)


def play(arguments):
    with Command(*arguments) as command, Link(command.address) as link:
        for episode in range(10):
            if episode:
                link.send("go")
            view = link.next("view", lambda view: view["step"] == 0 and "0" in view["turns"])
            while "0" in view["turns"]:
                link.press(towards_the_coin(view))
                view = link.next("view", lambda later, step=view["step"]: later["step"] > step)
        link.send("go")
        assert command.wait()[0] == 0


@pytest.mark.slow
def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Path("coin.py")
    printed = []
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        if language == "python" and not game.exists():
            game.write_text(code)
        elif language == "python":
            subprocess.run([sys.executable, "-c", code], check=True)
        elif language == "diff":
            old, new = (line[1:] for line in code.splitlines())
            assert old in game.read_text()
            game.write_text(game.read_text().replace(old, new))
        elif language == "sh":
            for _, *arguments in map(shlex.split, code.splitlines()):
                if by_hand := {"watch": watch, "play": play}.get(arguments[0]):
                    by_hand(arguments)
                else:
                    done = cli(*arguments)
                    printed.append(done.stdout + done.stderr)

    checked, first, fixed, fixed_score, taught, taught_score, _ = printed
    assert "Ready to train." in checked
    assert re.search(r"^    (Warning: .*)", PAGE, re.MULTILINE)[1] in first
    assert "Warning" not in fixed + taught
    for score in (fixed_score, taught_score):
        assert float(re.search(r"is_success ([\d.]+)", score)[1]) >= 0.95
    assert "func act(" in Path("policy.gd").read_text()
