"""Read one value from a box of pixels. NaN means that it is unreadable."""

import base64
import io
from collections.abc import Callable

import numpy as np
from PIL import Image

from rollcage.envs.unmodified.digits import DigitReader
from rollcage.envs.unmodified.file import Reading

_COLOUR_TOLERANCE = 0.25  # of a channel's range
_PATCH_TOLERANCE = 0.08  # on average
_PATCH_SIDE = 12  # pixels, at most, that a patch is kept at
_FILLED = 0.25  # of a bar's thickness; text may cover the rest

Reader = Callable[[np.ndarray], float]


def reader_for(reading: Reading) -> Reader:
    """Raises ValueError if its samples can't be used."""
    if reading.digits:
        digits = digit_reader(reading)
        return lambda pixels: digits.read(ink_in(pixels, reading))
    if reading.bar:
        return lambda pixels: _share_filled(ink_in(pixels, reading))
    if reading.count:
        return lambda pixels: _count_shapes(ink_in(pixels, reading), reading.smallest)
    if reading.like:
        like = _decoded(reading.like).convert("RGB")
        tolerance = _PATCH_TOLERANCE if reading.tolerance is None else reading.tolerance
        return lambda pixels: float(_difference(pixels, like) <= tolerance)
    return lambda pixels: float(ink_in(pixels, reading).mean() >= 0.5)


def digit_reader(reading: Reading) -> DigitReader:
    assert reading.digits
    samples = {text: _decoded(sample) for text, sample in reading.samples.items()}
    if any(sample.size != reading.digits[2:] for sample in samples.values()):
        raise ValueError("its samples are of another size than its box. Label them again with `rollcage setup`")
    return DigitReader({text: np.asarray(sample.convert("1")) != 0 for text, sample in samples.items()})


def ink_in(pixels: np.ndarray, reading: Reading) -> np.ndarray:
    """Flags for the pixels that have its colour."""
    reach = 255 * (_COLOUR_TOLERANCE if reading.tolerance is None else reading.tolerance)
    near = [np.abs(pixels[..., index].astype(np.int16) - value) <= reach for index, value in enumerate(reading.colour)]
    return near[0] & near[1] & near[2]


def sample_of(pixels: np.ndarray, reading: Reading) -> str:
    """What a file keeps of this box: for `samples` its ink, and for `like` a small picture."""
    image = Image.fromarray(ink_in(pixels, reading) if reading.digits else np.ascontiguousarray(pixels))
    if not reading.digits:
        image = image.resize((min(image.width, _PATCH_SIDE), min(image.height, _PATCH_SIDE)), Image.Resampling.BOX)
    file = io.BytesIO()
    image.save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def _decoded(text: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(base64.b64decode(text)), formats=["png"])
        if max(image.size) > 4096:
            raise ValueError
        image.load()
    except (ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("a picture in it is damaged. Take it again with `rollcage setup`") from None
    return image


def _share_filled(ink: np.ndarray) -> float:
    """Along its longer side."""
    return float((ink.mean(axis=int(np.argmin(ink.shape))) >= _FILLED).mean())


def _count_shapes(ink: np.ndarray, smallest: int) -> float:
    from scipy import ndimage  # slow to import

    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    return float((np.bincount(labels.ravel())[1:] >= smallest).sum())


def _difference(pixels: np.ndarray, like: Image.Image) -> float:
    small = Image.fromarray(np.ascontiguousarray(pixels)).resize(like.size, Image.Resampling.BOX)
    return float(np.abs(np.asarray(small, np.float32) - np.asarray(like)).mean()) / 255
