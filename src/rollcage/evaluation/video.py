"""Write what copy 0 plays as an MP4 or a GIF: its `render()` frames, or else the images that an agent sees."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

import numpy as np

from rollcage.errors import InputError, RunError, import_extra
from rollcage.files import PARTIAL, rename, writing
from rollcage.nets.inputs import Input, choose_inputs
from rollcage.processes import NO_TERMINAL
from rollcage.rollouts.rollouts import Rollout
from rollcage.spaces.game import GameSpec

USUAL_RATE = 30  # frames a second
_FASTEST_GIF = 50  # browsers play a faster one very slowly
_SMALLEST_SIDE = 240  # smaller pictures are enlarged, with sharp pixels, because players would blur them
# For each suffix: a last filter, then FFmpeg's options.
_FORMATS = {
    # The pixel format that every player takes needs even sides.
    ".mp4": ("pad=ceil(iw/2)*2:ceil(ih/2)*2", "-f mp4 -c:v libx264 -pix_fmt yuv420p -movflags +faststart"),
    # A palette for each frame, so that a long film needn't wait in memory for a shared one. Frames are then
    # stored whole: FFmpeg would take one index in two palettes for an unchanged pixel.
    ".gif": ("split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none", "-f gif -gifflags 0"),
}


def render_mode_for(video: object, in_window: bool) -> str | None:
    if video and in_window:
        raise InputError("A game either draws to a window or returns frames.\n  Use --video or --render, not both.")
    return "human" if in_window else "rgb_array" if video else None


class Video:
    """The file appears, whole, when the block ends. An interrupted evaluation keeps what it had played."""

    def __init__(self, path: Path, spec: GameSpec) -> None:
        self.path = path.expanduser()
        if self.path.suffix.lower() not in _FORMATS:
            raise InputError(f"Can't write a video called {path}.\n  Name a file that ends in .mp4 or .gif.")
        if self.path.exists():
            raise InputError(f"{path} already exists.\n  Choose another name, or remove it.")
        try:
            self._ffmpeg: str = import_extra("imageio_ffmpeg", "video").get_ffmpeg_exe()
        except RuntimeError:
            raise InputError("imageio-ffmpeg has no FFmpeg for this system.\n  Put `ffmpeg` on your PATH.") from None
        self._beside = self.path.absolute().with_name(self.path.name + PARTIAL)
        self._rate = spec.frame_rate or USUAL_RATE
        self._image = image_observation(spec)
        self._is_rendered = False
        self._encoder: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._beside.touch()
        except OSError as error:
            raise InputError(f"Can't write {self.path}: {error.strerror}.\n  Choose another place.") from None
        self._complaints: IO[bytes] = tempfile.TemporaryFile()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if self._encoder:
                self._encoder.communicate()
                if not self._encoder.returncode:
                    with writing(self.path):
                        rename(self._beside, self.path)
                elif kind is None:
                    raise self._failure()
        finally:
            self._complaints.close()
            self._beside.unlink(missing_ok=True)

    def add(self, rollout: Rollout) -> None:
        frames = [frame for frame in rollout.tape.frames if frame.ndim in (2, 3) and frame.dtype.kind in "biuf"]
        self._is_rendered = self._is_rendered or bool(frames)
        if not self._is_rendered and self._image is None and rollout.steps:
            raise nothing_to_film()
        pictures = map(from_render, frames) if self._is_rendered else self._observed(rollout)
        for picture in pictures:
            self.write(picture)

    def _observed(self, rollout: Rollout) -> Iterator[np.ndarray]:
        """What the first agent with an image saw, including the last sight of each episode."""
        if self._image is None:
            return
        role, item = self._image
        chunk = rollout.chunks[role]
        lasts = {
            time: index for index, (time, seat) in enumerate(zip(*chunk.pieces.last_rows, strict=True)) if seat == 0
        }
        for time in np.flatnonzero(chunk.valid[:, 0]):
            sights = [chunk.obs[item.name][time, 0]]
            if chunk.ending[time, 0]:
                sights.append(chunk.after[item.name][lasts[time]])
            for sight in item.channels_last(np, np.stack(sights)):
                yield from_observation(item, sight)

    def write(self, frame: np.ndarray) -> None:
        if self._encoder is None:
            self._size = frame.shape[:2]
            self._encoder = self._start(*self._size)
        if frame.shape[:2] != self._size:  # a film has one size
            rows, columns = (np.arange(to) * now // to for now, to in zip(frame.shape, self._size, strict=False))
            frame = frame[rows][:, columns]
        assert self._encoder.stdin
        try:
            self._encoder.stdin.write(frame.tobytes())
        except OSError:
            raise self._failure() from None

    def _start(self, height: int, width: int) -> "subprocess.Popen[bytes]":
        last_filter, options = _FORMATS[self.path.suffix.lower()]
        zoom = -(-_SMALLEST_SIDE // max(height, width))
        source = f"-v error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {self._rate:g} -i -"
        filters = f"scale=iw*{zoom}:ih*{zoom}:flags=neighbor,{last_filter}"
        if self.path.suffix.lower() == ".gif" and self._rate > _FASTEST_GIF:
            filters = f"fps={_FASTEST_GIF},{filters}"
        command = [self._ffmpeg, *source.split(), "-vf", filters, *options.split(), f"file:{self._beside}"]
        # Away from the terminal, so that Ctrl-C leaves it to finish the file.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=self._complaints, **NO_TERMINAL
        )

    def _failure(self) -> RunError:
        assert self._encoder
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._encoder.wait(5)
        self._complaints.seek(0)
        reason = self._complaints.read(2000).decode(errors="replace").strip().partition("\n")[0]
        return RunError(f"FFmpeg couldn't write {self.path}: {reason or 'it stopped'}\n  Check the disk's free space.")


def nothing_to_film() -> InputError:
    problem = "There is nothing to film: the game's render() gives no picture, and no observation is an image."
    return InputError(f"{problem}\n  Return a height × width × 3 array when render_mode is 'rgb_array'.")


def is_picture(item: Input) -> bool:
    is_tiny_picture = item.encoder == "grid" and item.channels in (1, 3, 4) and item.leaf.high.max() == 255
    return item.encoder == "image" or is_tiny_picture


def image_observation(spec: GameSpec) -> tuple[int, Input] | None:
    for index, role in enumerate(spec.roles):
        for item in choose_inputs(role.observation, {}, image_size=2**31).items:
            if is_picture(item):
                return index, item
    return None


def from_observation(item: Input, sight: np.ndarray) -> np.ndarray:
    """From [height, width, channels]. Channels that aren't colours are usually stacked frames, newest last."""
    low = float(item.leaf.low.min())
    high = float(item.leaf.high.max())
    has_alpha = item.channels == 4 and not item.channels_first
    shown = sight[..., :3] if has_alpha else sight[..., -1 if item.channels % 3 else -3 :]
    return _to_rgb(shown, *((low, high) if high - low < 2**17 else (shown.min(), shown.max())))


def from_render(frame: np.ndarray) -> np.ndarray:
    if frame.ndim == 2:
        frame = frame[..., None]
    elif frame.shape[2] > 4 >= frame.shape[0]:
        frame = frame.transpose(1, 2, 0)
    is_fraction = frame.dtype.kind in "bf" and not (frame > 1).any()
    return _to_rgb(frame[..., : 3 if frame.shape[2] >= 3 else 1], 0, 1 if is_fraction else 255)


def _to_rgb(pixels: np.ndarray, black: float, white: float) -> np.ndarray:
    """From [height, width, 1 or 3]."""
    if (pixels.dtype, black, white) != (np.uint8, 0, 255):
        scaled = (pixels.astype(np.float32) - black) * (255 / (float(white) - float(black) or 1))
        pixels = np.nan_to_num(scaled).clip(0, 255).round().astype(np.uint8)
    return np.broadcast_to(pixels, (*pixels.shape[:2], 3))
