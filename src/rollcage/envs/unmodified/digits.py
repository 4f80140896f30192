"""Read a number in a game's own font, from a few labelled pictures of its box. Its digits may lean, and touch."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

_SLANTS = sorted(np.arange(-0.2, 0.51, 0.025), key=abs)  # pixels across, for each pixel up
_MOST_FORMS = 4  # of one character
# Of a glyph's ink, the share that may differ. It is strict while a digit is unlabelled, which could pass for another.
_LOOSE, _STRICT = 0.3, 0.12
_MOST_STRAY = 0.4  # ink outside every glyph, as a share of the thinnest digit's
_LEAD = 1.5  # times less that a glyph must differ than that of any other character
_EVENNESS = 12  # tall strokes that may be cut, to spare a piece that is twice as wide as usual
_OVERHANG = 0.15  # of its width, that a cut may have taken off each side of a glyph
_WIDEST = 1.5  # times its height, that a character can be
_KEPT = 256  # readings


class _Glyph(NamedTuple):
    character: str
    ink: np.ndarray  # [row, column], upright


class DigitReader:
    """`samples` has the ink of the whole box, by the text that it shows. Raises ValueError if they don't agree."""

    def __init__(self, samples: Mapping[str, np.ndarray]) -> None:
        self._slant = max(_SLANTS, key=lambda slant: sum(_sharpness(_upright(ink, slant)) for ink in samples.values()))
        upright = {"".join(text.split()): _upright(ink, self._slant) for text, ink in samples.items()}
        forms = defaultdict[str, dict[bytes, np.ndarray]](dict)
        for text, ink in upright.items():
            for character, piece in zip(text, _split(ink, text), strict=True):
                forms[character].setdefault(piece.tobytes(), piece)
        self._glyphs = [
            _Glyph(character, ink) for character, inks in forms.items() for ink in list(inks.values())[:_MOST_FORMS]
        ]
        self.missing = [digit for digit in "0123456789" if digit not in forms]
        self._widths = np.array([glyph.ink.shape[1] for glyph in self._glyphs], np.int64)
        self._areas = np.array([glyph.ink.sum() for glyph in self._glyphs])
        self._read_bytes = functools.lru_cache(_KEPT)(self._read_packed)
        for text, ink in upright.items():
            if (found := self._text_in(ink)) != text:
                result = f"reads as {found}" if found else "is unreadable"
                raise ValueError(f"the sample for {text} {result} by the others. Check the labels, and the colour")

    def read(self, ink: np.ndarray) -> float:
        """NaN if it is unreadable."""
        return self._read_bytes(ink.tobytes(), ink.shape)

    def _read_packed(self, ink: bytes, shape: tuple[int, int]) -> float:
        return _number_in(self._text_in(_upright(np.frombuffer(ink, bool).reshape(shape), self._slant)))

    def _text_in(self, ink: np.ndarray) -> str:
        """Lay glyphs side by side so that the fewest pixels differ. Empty if they fit badly."""
        if not self._glyphs or not ink.any():
            return ""
        columns = ink.sum(axis=0)
        before = np.concatenate([[0.0], np.cumsum(columns)])
        errors = np.array([_errors(glyph.ink, ink, before) for glyph in self._glyphs])  # [glyph, end]
        least = np.zeros(len(before))
        last: list[int | None] = [None] * len(before)  # the glyph that ends there, if any does
        for end in range(1, len(before)):
            totals = least[np.maximum(end - self._widths, 0)] + errors[:, end]
            best = int(totals.argmin())
            least[end] = least[end - 1] + columns[end - 1]
            if totals[best] < least[end]:
                least[end] = totals[best]
                last[end] = best
        text = ""
        stray = columns.copy()
        end = len(columns)
        while end:
            if (index := last[end]) is None:
                end -= 1
            elif self._is_sure(index, end, errors):
                text = self._glyphs[index].character + text
                width = int(self._widths[index])
                margin = round(_OVERHANG * width)
                stray[max(0, end - width - margin) : end + margin] = 0
                end -= width
            else:
                return ""
        thinnest = min((glyph.ink.sum() for glyph in self._glyphs if glyph.character.isdigit()), default=0)
        return text if stray.sum() <= _MOST_STRAY * thinnest else ""

    def _is_sure(self, index: int, end: int, errors: np.ndarray) -> bool:
        error = errors[index, end]
        is_rival = np.array([glyph.character != self._glyphs[index].character for glyph in self._glyphs])
        is_rival &= self._widths >= self._widths[index] - 1  # a part of a digit may well look like a narrower one
        rivals = errors[is_rival, end - 1 : end + 2].min(initial=np.inf)
        return bool(error <= (_STRICT if self.missing else _LOOSE) * self._areas[index] and _LEAD * error <= rivals)


def _upright(ink: np.ndarray, slant: float) -> np.ndarray:
    """Each row moves by whole pixels, so a glyph has one shape wherever it stands."""
    shifts = np.rint(slant * np.arange(len(ink))).astype(np.int64)
    shifts -= shifts.min()
    upright = np.zeros((len(ink), ink.shape[1] + shifts.max()), np.float32)
    np.put_along_axis(upright, shifts[:, None] + np.arange(ink.shape[1]), ink, axis=1)
    return upright


def _sharpness(ink: np.ndarray) -> float:
    """Highest where strokes are upright."""
    return float((ink.sum(axis=0) ** 2).sum())


def _split(ink: np.ndarray, text: str) -> list[np.ndarray]:
    """Into a piece for each character, by cuts through little ink. Where they touch, even spaces count for more."""
    columns = ink.sum(axis=0)
    inked = np.flatnonzero(columns)
    if len(inked) < len(text) or not text:
        raise ValueError(f"the sample for {text!r} shows too little of the digits' colour. Pick it again")
    first, stop = int(inked[0]), int(inked[-1]) + 1
    pitch = (stop - first) / len(text)
    shapes = 1 + np.count_nonzero(np.diff(inked) > 1)
    if shapes > len(text) and pitch > _WIDEST * np.count_nonzero(ink.any(axis=1)):
        raise ValueError(f"the sample for {text} shows {shapes} shapes. Type all that it shows, leading zeros too")
    places = np.arange(first, stop + 1)
    held = np.concatenate([[0.0], np.cumsum(columns[first:stop])])
    cutting = np.concatenate([[0.0], (ink[:, first : stop - 1] * ink[:, first + 1 : stop]).sum(axis=0), [0.0]])
    do_touch = np.count_nonzero(np.diff(inked) > 1) < len(text) - 1
    unevenness = ((places - places[:, None]) / pitch - 1) ** 2 * (_EVENNESS * columns.max() if do_touch else 0.01)
    # [from, to]. Every piece must hold some ink.
    costs = np.where(held > held[:, None], unevenness + cutting, np.inf)
    least = costs[0]
    earlier = []
    for _ in text[1:]:
        totals = least[:, None] + costs
        earlier.append(totals.argmin(axis=0))
        least = totals.min(axis=0)
    cuts = [len(places) - 1]
    for choices in reversed(earlier):
        cuts.append(int(choices[cuts[-1]]))
    return [_trimmed(ink[:, first + left : first + right]) for left, right in itertools.pairwise([0, *cuts[::-1]])]


def _trimmed(piece: np.ndarray) -> np.ndarray:
    inked = np.flatnonzero(piece.any(axis=0))
    return piece[:, inked[0] : inked[-1] + 1]


def _errors(glyph: np.ndarray, ink: np.ndarray, before: np.ndarray) -> np.ndarray:
    """The pixels that differ, for each column that the glyph could end before."""
    width = glyph.shape[1]
    products = glyph.T @ ink
    count = ink.shape[1] - width + 1
    shared = sum(products[column, column : column + count] for column in range(width))
    return np.concatenate([np.full(width, np.inf), glyph.sum() + before[width:] - before[:count] - 2 * shared])


def _number_in(text: str) -> float:
    """A time such as 1:05 counts in its last unit. Other signs, such as $ and commas, are passed over."""
    parts = "".join(each for each in text if each.isdigit() or each in "-.:").split(":")
    try:
        return functools.reduce(lambda total, part: 60 * total + float(part), parts, 0.0)
    except ValueError:
        return math.nan
