"""Action repeat, for a game with one copy."""

from typing import Any

from rollcage.envs.game import Game


def step_repeatedly(game: Game, repeat: int) -> bool:
    """An action is repeated only for the same agents, in the same episodes, while the same moves are legal."""
    before = _situation(game)
    for _ in range(repeat):
        if game.step():
            return True
        if _situation(game) != before:
            break
    return False


def _situation(game: Game) -> list[Any]:
    places = ((seat.buffers, seat.column) for seat in game.seats)
    return [(each.deciding[column], each.began[column], each.mask[column].tobytes()) for each, column in places]
