"""Finding, starting, watching and ending games, with the scripted peer as the program."""

import plistlib
import re

import psutil
import pytest
from godot import peer
from godot.rig import Scene, dial, export_peer, free_port, in_background, posix_only
from helpers import lines, wait_until

from rollcage.envs.builds import process
from rollcage.envs.godot import open_engine
from rollcage.envs.godot.launch import prepare_command
from rollcage.envs.godot.options import read_options
from rollcage.envs.loading.engines import EngineLaunch
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, RunError

pytestmark = posix_only


@pytest.fixture
def game(tmp_path):
    return f"godot:{export_peer(tmp_path / 'my builds' / 'the game')}"


def arguments(copy=0, **args):
    return " ".join(read_options(args).arguments(5000, copy, 77))


def test_a_game_is_headless_and_unpaced_by_default():
    assert arguments() == "--port=5000 --env_seed=77 --headless --no-window --disable-render-loop --fixed-fps 60"
    assert arguments(speedup=None, action_repeat=None, framerate=None, seed=None) == arguments()


def test_a_window_runs_in_real_time_unless_a_framerate_is_given():
    assert arguments(show_window=True) == "--port=5000 --env_seed=77"
    assert arguments(show_window=True, framerate=30).endswith("--disable-vsync --fixed-fps 30")


def test_options_reach_the_game_in_the_form_that_it_reads():
    assert "--env_seed=12 --speedup=8 --action_repeat=4" in arguments(copy=2, seed=10, speedup=8.0, action_repeat=4)


@pytest.mark.parametrize(
    "extra",
    [{"map": "C:\\my maps", "hard": True}, ["--map=C:\\my maps", "--hard=true"], '"--map=C:\\my maps" --hard=true'],
)
def test_extra_arguments_are_a_mapping_a_list_or_a_line(extra):
    assert read_options({"extra_args": extra}).arguments(1, 0, 0)[-2:] == ["--map=C:\\my maps", "--hard=true"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ({"speed_up": 2}, "Did you mean 'speedup'"),
        ({"env_path": "x"}, "godot:PATH"),
        ({"speedup": 0}, "env_args.speedup can't be 0"),
        ({"port": 70000}, "env_args.port"),
        ({"extra_args": "'open"}, "closing quotation"),
        ({"extra_args": {"port": 1}}, "Use env_args.port"),
    ],
)
def test_a_wrong_option_is_refused(args, said):
    with pytest.raises(InputError, match=said):
        read_options(args)


def test_video_is_refused_before_anything_starts():
    with pytest.raises(InputError, match="--write-movie"):
        open_engine(EngineLaunch("nowhere", {}, render_mode="rgb_array"))


@pytest.mark.parametrize("typed", ["v1.2", "v1.2.exe", "v1.2.x86_64", "v1.2.app"])
def test_each_system_finds_its_own_export(tmp_path, typed):
    programs = {"linux": "v1.2.x86_64", "win32": "v1.2.exe", "darwin": "v1.2.app/Contents/MacOS/Old Name"}
    for program in programs.values():
        export_peer(tmp_path / program)
    (tmp_path / "v1.2.app/Contents/Info.plist").write_bytes(plistlib.dumps({"CFBundleExecutable": "Old Name"}))
    for platform, program in programs.items():
        assert prepare_command(tmp_path / typed, platform) == [str(tmp_path / program)]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("gane", "no Godot game.*Did you mean.*game.x86_64"),
        ("", "no project.godot"),
        ("other.exe", "another system"),
        ("game", "chmod"),
    ],
)
def test_a_wrong_path_is_refused(tmp_path, typed, said):
    (tmp_path / "game.x86_64").touch()
    (tmp_path / "other.exe").touch()
    with pytest.raises(InputError, match=said):
        prepare_command(tmp_path / typed, "linux")


def test_a_project_runs_with_the_engine_of_its_version_and_is_imported_once(tmp_path, monkeypatch):
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    project, calls = tmp_path / "my game", tmp_path / "calls"
    project.mkdir()
    (project / "project.godot").write_text("\ufeffconfig_version=4\r\n")
    with pytest.raises(InputError, match="Godot 3 engine"):
        prepare_command(project)
    old, new = export_peer(tmp_path / "godot3"), export_peer(tmp_path / "godot4")
    assert prepare_command(project) == [str(old), "--path", str(project)]

    (project / "project.godot").write_text("config_version=5\n")
    new.write_text(f'#!/bin/sh\necho "$@" >> "{calls}"\n: > "$2/.godot/global_script_class_cache.cfg"\n')
    assert prepare_command(project) == prepare_command(project / "project.godot") == [str(new), "--path", str(project)]
    assert calls.read_text().count("--import") == 1

    monkeypatch.setenv("GODOT", str(old))
    assert prepare_command(project)[0] == str(old)
    monkeypatch.setenv("GODOT", "/no/engine")
    with pytest.raises(InputError, match="GODOT is set to /no/engine"):
        prepare_command(project)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Its engine counts its imports, and then does what `import.sh` says."""
    project = tmp_path / "project"
    project.mkdir()
    (project / "project.godot").write_text("config_version=5\n")
    (project / "import.sh").touch()
    engine = export_peer(tmp_path / "engine")
    engine.write_text('#!/bin/sh\ncd "$2"; echo >> imports; : > .godot/global_script_class_cache.cfg; . ./import.sh\n')
    monkeypatch.setenv("GODOT", str(engine))
    return project


def imports_after_launch(project):
    prepare_command(project)
    return len((project / "imports").read_text())


def add_asset(project, name):
    (project / name).touch()
    (project / f"{name}.import").write_text(f'[deps]\ndest_files=["res://.godot/imported/{name}-1.bin"]\n')


def test_a_project_is_imported_again_only_when_its_scripts_change(project):
    (project / "player.gd").write_text("extends Node")
    assert imports_after_launch(project) == 1
    (project / "scores.log").write_text("3")
    assert imports_after_launch(project) == 1
    (project / "player.gd").write_text("extends Area")
    assert [imports_after_launch(project), imports_after_launch(project)] == [2, 2]
    (project / "player.gd").rename(project / "hero.gd")
    assert imports_after_launch(project) == 3


def test_an_import_that_makes_nothing_is_refused_with_its_reason_and_tried_again(project):
    add_asset(project, "ship.blend")
    (project / "import.sh").write_text("echo 'ERROR: Blender path is invalid' >&2")
    with pytest.raises(InputError, match=r"(?s)failed.*Blender path is invalid.*Install Blender"):
        prepare_command(project)
    (project / "import.sh").write_text("mkdir .godot/imported; : > .godot/imported/ship.blend-1.bin")
    assert imports_after_launch(project) == 2


@pytest.mark.parametrize(
    ("ending", "said"), [("", "couldn't import these files.*: b.png"), ("rm b.png; exit 3", "status 3")]
)
def test_an_import_that_partly_fails_is_a_warning(project, capsys, ending, said):
    add_asset(project, "a.png")
    add_asset(project, "b.png")
    script = f"mkdir .godot/imported; : > .godot/imported/a.png-1.bin; echo 'ERROR: Not a PNG'; {ending}"
    (project / "import.sh").write_text(script)
    prepare_command(project)
    assert re.search(f"(?s){said}.*Not a PNG", capsys.readouterr().err)


def test_copies_run_at_once_on_their_own_ports_and_end_when_closed(game, tmp_path):
    log = {"log": str(tmp_path / "log")}
    with Scene(game, 0, 5, extra_args=log) as first, Scene(game, 1, 6, extra_args=log) as second:
        first.reset().step(), second.reset().step()
    launches = lines(tmp_path / "log")
    assert [launch["argv"][2] for launch in launches] == ["--env_seed=5", "--env_seed=6"]
    assert not any(psutil.pid_exists(launch["pid"]) for launch in launches)


def test_a_later_copy_gets_its_own_free_port_and_repeats_actions_by_itself(game, tmp_path):
    args = {"port": "{port}", "extra_args": {"log": str(tmp_path / "log"), "claimed": "{port}"}}
    Source.of(game, args, action_repeat=4).build(3, 0).close()
    [launch] = lines(tmp_path / "log")
    given = dict(word.split("=", 1) for word in launch["argv"] if "=" in word)
    assert (given["--port"], given["--action_repeat"]) == (given["--claimed"], "4")


def test_a_talkative_game_never_blocks(game):
    with Scene(game, extra_args={"trouble": "chatter"}) as scene:
        scene.reset()
        assert sum(len(scene.step().board.reward) for _ in range(100)) == 400


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("crash", r"The game exited with status 3\.\n.*about to fall over"),
        ("freed", r"Was an agent freed.*handle_crash: signal 11$"),
        ("script-error", r"agent_0.*script error\.\n.*'speeed'.*player\.gd:12"),
        ("error-then-freeze", r"stopped answering.*'speeed'"),
    ],
)
def test_a_failure_shows_the_games_own_output_and_leaves_no_process(game, tmp_path, monkeypatch, trouble, said):
    monkeypatch.setattr(process, "SILENCE_AFTER_ERROR", 0.6)
    with (
        Scene(game, extra_args={"trouble": trouble, "log": str(tmp_path / "log")}) as scene,
        pytest.raises(RunError, match=f"(?s){said}"),
    ):
        scene.reset().step()
    assert not psutil.pid_exists(lines(tmp_path / "log")[0]["pid"])


def test_a_script_error_that_the_game_survives_is_a_warning(game):
    with Scene(game, extra_args={"trouble": "harmless-error"}) as scene:
        scene.reset()
        (warning,) = wait_until(lambda: scene.step().board.reader.warnings)
    assert "'speeed'" in warning and "player.gd:12" in warning


def test_a_game_that_never_connects_is_explained(game):
    with pytest.raises(RunError, match=r"(?s)status 1 before it connected.*Couldn't load project data"):
        Scene(game, extra_args={"trouble": "no-start"})
    with pytest.raises(InputError, match=r"(?s)didn't connect within 1 s.*Sync node"):
        Scene(game, extra_args={"trouble": "no-dial"}, connect_timeout=1)


def test_the_editor_is_asked_for_play_and_an_early_second_play_isnt_missed(capsys):
    port, dialled = free_port(), []
    in_background(lambda: (dialled.append(dial(port)), peer.play(dialled[0], trouble=lambda _: b"\0" * 4)))
    with Scene("godot", port=port, speedup=8) as scene:
        with pytest.raises(InputError, match=f"Can't listen for Godot on port {port}"):
            Scene("godot", port=port)
        with pytest.raises(InputError):
            scene.reset().step()
    told = capsys.readouterr().err
    assert "Press Play" in told and "Unused, as the editor starts the game: speedup" in told

    peer.Line(port).socket.close()  # Play and Stop, while nobody is waiting
    line = peer.Line(port)
    in_background(lambda: peer.play(line, agents=3))
    with Scene("godot", port=port) as scene:
        assert len(scene.reset().step().spec.agents) == 3
    assert "Press Play in the editor to carry on" in capsys.readouterr().err
    with pytest.raises(ConnectionError):
        peer.Line(port)
