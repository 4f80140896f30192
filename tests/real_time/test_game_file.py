"""A game's file takes what people type, and names what it can't."""

from pathlib import Path

import pytest

import rollcage
from rollcage.envs.loading.names import split_game_file
from rollcage.envs.unmodified.file import read_game_file
from rollcage.envs.unmodified.scripts import check_boxes
from rollcage.runs.config import for_new_run
from rollcage.watching.setup.draft import Draft

FIXTURES = Path(__file__).parents[1] / "formats" / "fixtures"
CLEAN = """\
# Mine.
command: game --windowed
keys: [left, right]  # not up
readings:
  health: {bar: [0, 0, 100, 10], colour: "#ff0000", tolerance: 0.1}
reward: change(health)
restart:
  - {press: enter}
"""


def read(folder, text, encoding="utf-8", kind="screen", **changes):
    (folder / "game.yaml").write_bytes(text.encode(encoding))
    return read_game_file(split_game_file(f"{kind}:{folder / 'game.yaml'}"), changes)


def essence(file):
    return file.command, file.keys, file.readings, file.reward.names, file.restart


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_the_same_however_it_is_typed_and_saved(encoding, tmp_path):
    typed = """\
Command: [game, --windowed]
KEYS: [ArrowLeft, Right]
taps:
Readings:
  Health: {Bar: [0, 0, 1e2, "10"], Color: RED, tolerance: 1e-1}
reward: Change(Health)
restart: {Press: Return}
"""
    assert essence(read(tmp_path, typed.replace("\n", "\r\n"), encoding)) == essence(read(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("right]", "rigt]", "no key 'rigt'. Did you mean 'right'?"),
        ("reward:", "rewards:", "no key 'rewards'. Did you mean 'reward'?"),
        ("change(health)", "change(helth)", "no reading 'helth'. Did you mean 'health'?"),
        ("change(health)", "health ** 2", "can't hold 'health \\*\\* 2'"),
        ("100, 10]", "100]", "A box is \\[x, y, width, height\\]"),
        (', colour: "#ff0000"', "", "A bar needs a colour"),
        ("reward:", "  lives:\n    count: [0, 0, 9, 9]\n    colour: #ff0000\nreward:", "Put quotes around"),
        ("{press: enter}", "{press: enter, wait: 1}", "'restart.1'.*\n.*just one of"),
        ("{press: enter}", "enter", "such as {press: enter}"),
        ("{press: enter}", "{js: go()}", "is for a browser game"),
        ("{press: enter}", "{press: f12}", "panic key can't be f12"),
        ("command: game --windowed", "", "names no game"),
        ("# Mine.", "version: 2", "Upgrade Rollcage"),
        ("[left, right]", "[" * 500 + "]" * 500, "nest|deep"),
    ],
)
def test_a_mistake_is_named(old, new, said, tmp_path):
    with pytest.raises(rollcage.InputError, match=said):
        read(tmp_path, CLEAN.replace(old, new))


def test_a_box_outside_the_window_is_named(tmp_path):
    with pytest.raises(
        rollcage.InputError, match=r"'readings.health.bar' reaches to \(100, 10\), and the game is 64×48"
    ):
        check_boxes(read(tmp_path, CLEAN), (64, 48))


def test_a_file_that_is_named_as_settings_or_is_missing_gets_the_right_command(tmp_path):
    read(tmp_path, CLEAN)
    with pytest.raises(rollcage.InputError, match=r"Name it as .?screen:"):
        for_new_run(tmp_path / "game.yaml", {})
    with pytest.raises(rollcage.InputError, match=r"rollcage setup browser:other.yml"):
        for_new_run(f"Browser:{tmp_path}/other.yml", {})


def test_the_file_gives_defaults_that_settings_override(tmp_path):
    read(tmp_path, CLEAN + "real_time: 5\n")
    name = f"screen:{tmp_path / 'game.yaml'}"

    def chosen(**changes):
        _, settings = for_new_run(name, changes)
        return settings.real_time, settings.net.frame_stack

    assert chosen() == (5, 4)
    assert chosen(real_time=20, net={"frame_stack": 2}) == (20, 2)
    assert chosen(algo="dreamer", env_args={"real_time": 7}) == (7, 1)


@pytest.mark.parametrize("kind", ["screen", "browser"])
def test_format_1_opens(kind):
    file = read_game_file(split_game_file(f"{kind}:{FIXTURES / f'{kind}-1.yaml'}"))
    assert file.reward.names == {"score"} and file.sent_keys >= {"enter"}


def test_saving_a_draft_keeps_comments_and_what_was_changed_meanwhile(tmp_path):
    read(tmp_path, CLEAN.replace("reward:", "Reward:"))
    draft = Draft(split_game_file(f"screen:{tmp_path / 'game.yaml'}"), {})
    assert (draft.text_of("keys"), draft.text_of("restart")) == ("left, right", "press: enter")
    draft.set_text("reward", "-loss(health)")
    draft.set_text("start", "wait: 1\n- press: y, until: health > 0")
    draft.name.path.write_text(draft.name.path.read_text() + "panic: f9\n")
    draft.save()
    text = draft.name.path.read_text()
    assert all(part in text for part in ("# Mine.", "# not up", "Reward: -loss(health)", "- {wait: 1}", "panic: f9"))
    assert read_game_file(draft.name).start[1].press == {"y"}
