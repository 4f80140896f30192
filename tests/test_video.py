import os
import sys
from pathlib import Path

import games
import imageio_ffmpeg
import numpy as np
import pytest
from helpers import invoke

import rollcage

pytestmark = pytest.mark.filterwarnings("ignore:os.fork")  # from the reader that these tests use

LAMP_COLOURS = np.uint8([[255, 0, 0], [0, 255, 0], [0, 0, 255]])


class Drawn(games.Signal):
    """The whole frame has the lamp's colour, and the lamps light in turn."""

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": 10}
    calls = []

    def __init__(self, render_mode=None, form="plain"):
        self.render_mode, self.form = render_mode, form

    def reset(self, *, seed=None, options=None):
        self.turn = self.lamp = 0
        return self.show(), {}

    def next_lamp(self):
        return self.turn % 3

    def render(self):
        Drawn.calls.append(self.render_mode)
        frame = np.tile(LAMP_COLOURS[self.lamp], (241, 255, 1))
        return {
            "plain": frame,
            "fractions": frame / 255,
            "channels first": frame.transpose(2, 0, 1),
            "alpha": np.dstack([frame, frame[..., :1] * 0 + 255]),
            "growing": frame[: 200 + self.turn],
        }[self.form]


def untrained(game, folder):
    return rollcage.train(game, steps=1, envs=1, workers=0, out=folder, quiet=True, ppo={"rollout": 8, "epochs": 1})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return untrained(games.Signal, tmp_path_factory.mktemp("signal"))


def watch(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    facts = next(reader)
    return np.stack([np.frombuffer(frame, np.uint8).reshape(*facts["size"][::-1], 3) for frame in reader]), facts


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.mp4", "plain"), ("my film: 100%.GIF" if os.name != "nt" else "a.GIF", "plain")]
    + [("a.mp4", form) for form in ("fractions", "channels first", "alpha", "growing")],
)
def test_a_film_holds_every_rendered_frame_in_order_at_the_games_speed(run, tmp_path, name, form):
    rollcage.evaluate(run, Drawn, 2, video=tmp_path / "new" / name, workers=0, env_args={"form": form})
    frames, facts = watch(tmp_path / "new" / name)
    np.testing.assert_allclose(frames[:, 100, 100].astype(int), LAMP_COLOURS[[0, 1, 2, 0, 1, 2] * 2], atol=20)
    assert facts["fps"] == 10
    assert [path.name for path in (tmp_path / "new").iterdir()] == [name]


def test_a_game_that_draws_nothing_is_filmed_through_its_image_observations(tmp_path):
    run = untrained(games.Picture, tmp_path / "run")
    invoke("eval", run.path, "--episodes", 3, "--video", tmp_path / "a.mp4", "--record", tmp_path / "played")
    seen = np.concatenate([episode.observations for episode in rollcage.read_episodes(tmp_path / "played")])
    frames, _ = watch(tmp_path / "a.mp4")
    assert frames.shape == (18, 252, 252, 3)
    np.testing.assert_array_equal(frames[:, 100, 42::84] > 128, seen[:, 10, 6::12] > 128)


def test_a_game_with_no_picture_at_all_is_refused_and_leaves_no_file(run, tmp_path):
    with pytest.raises(rollcage.InputError, match="nothing to film"):
        rollcage.evaluate(run, video=tmp_path / "a.mp4")
    assert not list(tmp_path.iterdir())


def test_a_film_that_cannot_be_written_is_refused_before_playing(run, tmp_path, monkeypatch):
    def refused(name, reason):
        with pytest.raises(rollcage.InputError, match=reason):
            rollcage.evaluate(run, Drawn, video=tmp_path / name, workers=0)

    Drawn.calls.clear()
    (tmp_path / "old.mp4").write_text("keep me")
    refused("a.avi", r"\.mp4 or \.gif")
    refused("old.mp4", "already exists")
    refused(Path("old.mp4", "a.mp4"), "Can't write")
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    refused("a.mp4", "'video' extra")
    assert not Drawn.calls and (tmp_path / "old.mp4").read_text() == "keep me"


def test_an_encoder_that_fails_is_reported_and_leaves_no_file(run, tmp_path, monkeypatch):
    monkeypatch.setattr(imageio_ffmpeg, "get_ffmpeg_exe", lambda: sys.executable)  # it won't take FFmpeg's options
    with pytest.raises(rollcage.RunError, match="FFmpeg couldn't write"):
        rollcage.evaluate(run, Drawn, 1, video=tmp_path / "a.mp4", workers=0)
    assert not list(tmp_path.iterdir())


def test_render_asks_the_game_to_draw_in_its_window(run):
    Drawn.calls.clear()
    rollcage.evaluate(run, Drawn, 1, render=True, workers=0)
    assert Drawn.calls == ["human"] * 6
