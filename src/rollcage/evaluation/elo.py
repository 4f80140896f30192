"""Ratings on the Elo scale, fitted to all matches at once, with a term for each side's advantage.

A player's expected share of the points is logistic in its rating, less its rival's, plus its side's advantage.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rollcage.runs.shares import ERRORS_95
from rollcage.runs.state import Tally

ELO = 400 / math.log(10)  # points for a unit of log-odds
# These deviations only keep the rating of a player that has never lost finite.
_RATING_PRIOR = 1200 / ELO
_SIDE_PRIOR = 400 / ELO
_NEWTON_STEPS = 100


@dataclass(frozen=True)
class Rating:
    """On the Elo scale, with a 95% interval."""

    name: str
    rating: float
    low: float
    high: float


def expected_points(lead: float) -> float:
    return 1 / (1 + math.exp(-lead / ELO))


def widest_margin(tallies: Sequence[Tally]) -> float:
    return max((each.widest for each in tallies), default=0.0) or 1.0


def points_in(tally: Tally, widest: float) -> float:
    """A match gives 1 for winning by the `widest` margin, 0 for losing by it, and so a half for a draw.

    Where margins vary, as in poker, counting wins would reward a player for many small ones and a few large losses.
    """
    return tally.matches / 2 + tally.total / (2 * widest)


class EloFit:
    """Player 0 is rated 0, and the sides' advantages add up to 0."""

    def __init__(self, tallies: Sequence[Tally], players: int, sides: int) -> None:
        # Each row gives a quantity from the free parameters.
        free = players - 1 + sides - 1
        self._players = np.eye(players, free, k=-1)
        self._sides = np.eye(sides, free, k=players - 1)
        self._sides[-1] = -self._sides[:-1].sum(axis=0)
        rows = np.array([self._players[each.player] - self._players[each.rival] for each in tallies])
        rows += self._sides[[each.side for each in tallies]]
        widest = widest_margin(tallies)
        counts = np.array([each.matches for each in tallies], float)
        points = np.array([points_in(each, widest) for each in tallies])
        squares = points - counts / 4 + np.array([each.squares for each in tallies]) / (2 * widest) ** 2
        prior = np.diag([_RATING_PRIOR**-2] * (players - 1) + [_SIDE_PRIOR**-2] * (sides - 1))

        self._estimate = np.zeros(free)
        for _ in range(_NEWTON_STEPS):
            expected = 1 / (1 + np.exp(-rows @ self._estimate))
            variances = counts * expected * (1 - expected)
            information = rows.T @ (variances[:, None] * rows)
            slope = rows.T @ (points - counts * expected) - prior @ self._estimate
            step = np.linalg.solve(information + prior, slope)
            self._estimate += step / max(1.0, np.abs(step).max())
        # Draws and narrow margins scatter less than wins and losses do.
        residuals = (squares - 2 * expected * points + counts * expected**2).sum()
        dispersion = (residuals + 1) / (variances.sum() + 1)
        self._covariance = np.linalg.inv(information / dispersion + prior)

    def player(self, index: int, name: str = "") -> Rating:
        return self._rating(name, self._players[index])

    def side(self, index: int, name: str = "") -> Rating:
        return self._rating(name, self._sides[index])

    def lead(self, player: int, rival: int) -> Rating:
        return self._rating("", self._players[player] - self._players[rival])

    def _rating(self, name: str, row: np.ndarray) -> Rating:
        rating = ELO * float(row @ self._estimate)
        reach = ELO * ERRORS_95 * math.sqrt(row @ self._covariance @ row)
        return Rating(name, rating, rating - reach, rating + reach)
