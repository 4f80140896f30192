"""Who chooses the actions of a trip: chance, a trained agent, or a recording."""

from collections.abc import Iterator, Sequence

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.playtesting.driver import Driver
from rollcage.spaces.game import AGENT_LEAF
from rollcage.workers.messages import Player

_BLOCK = 32  # ticks that are drawn at once
# A trip holds each action with one of these chances, since some places take many steps one way.
_PERSISTENCE = (0.0, 0.0, 0.5, 0.75, 0.9, 0.97)
_BIASED = 0.5  # the share of trips that favour some options throughout, as in swarm testing (Groce et al., 2012)
_AT_THE_BOUNDS = 0.3  # the share whose real actions are
_MOST_IDLE = 1_000_000
_MOST_SKIPPED = 2 * _BLOCK  # in a row, since waiting may be all that there is to do


def random_moves(driver: Driver, rng: np.random.Generator, is_uniform: bool = False) -> Iterator[np.ndarray]:
    """Legal ones, for whatever state the driver is in when each is asked for."""
    joint = driver.joint
    persistence = 0.0 if is_uniform else _PERSISTENCE[rng.integers(len(_PERSISTENCE))]
    bias = 1.5 * (not is_uniform and rng.random() < _BIASED)
    reach = 1e3 if not is_uniform and rng.random() < _AT_THE_BOUNDS else 1.0
    biases = [bias * rng.standard_normal(codec.mask_width) for codec in joint.codecs]
    starts = [np.cumsum(codec.counts)[:-1] for codec in joint.codecs]
    has_idle_seats = len(driver.spec.agents) > 1
    while True:
        held = np.cumsum(rng.random(_BLOCK) >= persistence)
        logits = []
        blocks = []
        for codec, columns, favour, edges in zip(joint.codecs, joint.columns, biases, starts, strict=True):
            logits.append((rng.gumbel(size=(_BLOCK + 1, columns, codec.mask_width)) + favour)[held])
            reals = (reach * rng.uniform(-1, 1, (_BLOCK + 1, columns, codec.reals))).clip(-1, 1)[held]
            blocks.append(np.concatenate([*_choices(logits[-1], edges), reals], axis=-1))
        for tick, row in enumerate(joint.join(blocks)):
            if has_idle_seats or driver.buffers[0].masked:
                for buffers, rows, drawn, edges in zip(driver.buffers, joint.split(row), logits, starts, strict=True):
                    if buffers.masked:
                        legal = np.where(buffers.mask, drawn[tick], -np.inf)
                        rows[:, : len(edges) + 1] = np.concatenate(_choices(legal, edges), axis=-1)
                    rows[~buffers.deciding] = 0
            yield row


class IdleMoves:
    """Moves that were seen to change nothing, such as walking into a wall. In many games most moves are."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._known: set[int] = set()

    def left_out_of(self, moves: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
        skipped = 0
        for row in moves:
            before = self._driver.now
            key = hash((before.digest, before.position, before.level, row.tobytes()))
            if key in self._known and skipped < _MOST_SKIPPED:
                skipped += 1
                continue
            skipped = 0
            yield row
            after = self._driver.now
            if after.digest != before.digest or after.position != before.position or any(np.greater(after.rewards, 0)):
                self._known.discard(key)
            elif len(self._known) < _MOST_IDLE:
                self._known.add(key)
            else:
                self._known.clear()


def agents_moves(driver: Driver, rng: np.random.Generator, players: Sequence[Player]) -> Iterator[np.ndarray]:
    """From a match's beginning. `players` has one for each agent."""
    states: dict[tuple[int, int], tuple[int, dict[str, np.ndarray]]] = {}  # with the episode that each is of
    distributions = [Distribution(codec) for codec in driver.joint.codecs]
    while True:
        row = np.zeros(driver.joint.width, np.float32)
        for role, (buffers, rows) in enumerate(zip(driver.buffers, driver.joint.split(row), strict=True)):
            agents = driver.spec.seats(role)
            for column in np.flatnonzero(buffers.deciding).tolist():
                seat = column % len(agents)
                player = players[agents[seat]]
                began, state = states.get((role, column), (None, {}))
                if began != buffers.began[column]:
                    state = player.actor.initial_state(1)
                obs = {name: array[[column]] for name, array in buffers.obs.items()} | {AGENT_LEAF: np.array([seat])}
                noise = distributions[role].draw_noise(rng, 1, extra=player.actor.extra_noise)
                mask = buffers.mask[[column]] if buffers.masked else None
                rows[[column]], _, state = player.actor.step(obs, mask, state, None if player.greedy else noise)
                states[role, column] = int(buffers.began[column]), state
        yield row


def recorded_moves(driver: Driver, by_agent: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """Each agent makes its own next move whenever it is asked, until one has none left."""
    moves = [iter(each) for each in by_agent]
    while True:
        row = np.zeros(driver.joint.width, np.float32)
        for role, (buffers, rows) in enumerate(zip(driver.buffers, driver.joint.split(row), strict=True)):
            for column, agent in enumerate(driver.spec.seats(role)):
                if buffers.deciding[column]:
                    if (move := next(moves[agent], None)) is None:
                        return
                    rows[column] = move
        yield row


def _choices(logits: np.ndarray, edges: np.ndarray) -> list[np.ndarray]:
    parts = np.split(logits, edges, axis=-1) if len(edges) else [logits]
    return [part.argmax(axis=-1)[..., None] for part in parts if part.size]
