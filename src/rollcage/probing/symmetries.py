"""Find the ways to mirror or turn a board that leave a game the same, so that each position teaches several."""

import itertools
from collections.abc import Iterator

import numpy as np

from rollcage.envs.positions import Lookahead, Position
from rollcage.probing.playouts import Move
from rollcage.spaces.game import Role
from rollcage.spaces.search import Symmetry

_MATCHES = 12


def find_symmetries(lookahead: Lookahead, role: Role, matches: list[list[Move]]) -> tuple[Symmetry, ...]:
    """Each is proved by playing the mirror images of whole matches, which needs a first position that is its own."""
    proved = {}
    for symmetry in _candidates(role, len(matches[0][0].position.mask)):
        if all(_holds_in(lookahead, symmetry, match) for match in matches[:_MATCHES]):
            proved[b"".join(each.tobytes() for each in symmetry.leaves.values())] = symmetry
    return tuple(proved.values()) if len(matches) >= _MATCHES else ()


def _candidates(role: Role, options: int) -> Iterator[Symmetry]:
    """For an observation with one board, where the options are its cells, its columns or its rows."""
    boards = [leaf for leaf in role.observation.leaves if len(leaf.shape) in (2, 3) and not leaf.has_slots]
    if len(boards) != 1:
        return
    [board] = boards
    places = np.arange(board.size).reshape(board.shape)
    ways = itertools.product((False, True), repeat=3)
    for axis, way in itertools.product(range(len(board.shape) - 1), ways):
        height, width = board.shape[axis : axis + 2]
        is_flipped, is_mirrored, is_transposed = way
        if not any(way) or (is_transposed and height != width):
            continue
        cells = _moved(np.arange(height * width).reshape(height, width), 0, *way)
        orders = [np.append(cells, np.arange(cells.size, options))] if options - cells.size in (0, 1) else []  # a pass
        if not is_transposed:
            sides = (height, is_flipped), (width, is_mirrored)
            orders += [np.arange(side)[:: -1 if is_reversed else 1] for side, is_reversed in sides if side == options]
        for order in orders:
            masks = {role.mask_leaf: order} if role.mask_leaf else {}
            yield Symmetry({board.name: _moved(places, axis, *way)} | masks, order)


def _moved(array: np.ndarray, axis: int, is_flipped: bool, is_mirrored: bool, is_transposed: bool) -> np.ndarray:
    array = np.flip(array, tuple(each for each, is_on in ((axis, is_flipped), (axis + 1, is_mirrored)) if is_on))
    return (array.swapaxes(axis, axis + 1) if is_transposed else array).ravel()


def _holds_in(lookahead: Lookahead, symmetry: Symmetry, match: list[Move]) -> bool:
    new_place = np.argsort(symmetry.options)
    position: Position | None = match[0].position
    for move in match:
        if position is None or position.seen() != _image_of(move.position, symmetry).seen():
            return False
        outcome = lookahead.step(position, int(new_place[move.option]), move.dice)
        position = outcome.position
        if outcome.rewards != move.outcome.rewards:
            return False
    return (position is None) == (match[-1].outcome.position is None)


def _image_of(position: Position, symmetry: Symmetry) -> Position:
    moved = {name: position.obs[name].ravel()[order] for name, order in symmetry.leaves.items()}
    return position._replace(obs=position.obs | moved, mask=position.mask[symmetry.options])
