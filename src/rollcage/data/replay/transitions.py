"""Draw transitions from replay: an action, the rewards of a few steps, and the observation to bootstrap from."""

from typing import NamedTuple

import numpy as np

from rollcage.data.replay.rows import RowFormat
from rollcage.data.replay.store import NONE, Replay
from rollcage.nets.layers import Array, Params

RUN = 8  # transitions in a row, which share one `History`


class History(NamedTuple):
    """For a policy with memory: the rows around each run of transitions, as [run, time, ...]."""

    obs: Params
    first: Array  # the memory is cleared before the row
    memory: Array  # [run, width]: before them all
    starts: Array  # [run, RUN]: the time of each transition's observation
    ends: Array  # and of its next one


class TransitionBatch(NamedTuple):
    """Transitions, as [transition, ...]. The target of each is reward + discount × the value of `next_obs`."""

    obs: Params  # with any stacked frames
    mask: Array
    action: Array
    reward: Array  # discounted and summed over the steps taken
    discount: Array  # gamma to the power of their number, or 0 after a termination
    next_obs: Params
    next_mask: Array
    history: History | None = None


class TransitionSampler:
    """A replay's transitions. Each is named by its first row, and ends early with its episode or the rows so far."""

    def __init__(self, replay: Replay, row_format: RowFormat, frames: int, gamma: float) -> None:
        self.replay = replay
        self.gamma = gamma
        self._format = row_format
        self._frames = frames

    def draw(self, rng: np.random.Generator, count: int) -> np.ndarray:
        """Row numbers, uniform over the rows that have a next one."""
        replay = self.replay
        assert replay.transitions
        found = np.zeros(0, np.int64)
        while len(found) < count:
            numbers = rng.integers(replay.log.start, replay.log.end, 8 + count * replay.span // replay.transitions)
            found = np.concatenate([found, numbers[replay.after(numbers) != NONE]])
        return found[:count]

    def read(self, starts: np.ndarray, steps: int) -> TransitionBatch:
        replay = self.replay
        ends = starts
        reward = np.zeros(len(starts), np.float32)
        discount = np.ones(len(starts), np.float32)
        for _ in range(steps):
            following = replay.after(ends)
            goes_on = following != NONE
            ends = np.where(goes_on, following, ends)
            reward += goes_on * discount * replay.reward(ends)
            discount[goes_on] *= self.gamma
        obs, first = self._format.read(replay, starts, self._frames)
        next_obs, last = self._format.read(replay, ends, self._frames)
        return TransitionBatch(
            obs=obs,
            mask=np.ascontiguousarray(first["mask"]),
            action=np.ascontiguousarray(first["action"]),
            reward=reward,
            discount=discount * ~last["terminal"],
            next_obs=next_obs,
            next_mask=np.ascontiguousarray(last["mask"]),
        )

    def read_runs(self, lasts: np.ndarray, steps: int, context: int, memory: int) -> TransitionBatch:
        """The `RUN` transitions up to each row, with `context` rows before them, and a `memory` of that width.

        As in R2D2 (Kapturowski et al., 2019), a history starts from the memory that the actor had. It runs on through
        a seat's episodes, so that short ones are learned from too. A final row gives way to the run's last.
        """
        replay = self.replay
        chain = [lasts]
        for _ in range(context + RUN - 1):
            before = replay.before(chain[0])
            chain.insert(0, np.where(before >= replay.log.start, before, chain[0]))
        for _ in range(steps):
            following = replay.after(chain[-1])
            chain.append(np.where(following != NONE, following, chain[-1]))
        numbers = np.stack(chain, axis=1)
        obs, rows = self._format.read(replay, numbers[:, 1:], self._frames)
        is_repeated = numbers[:, 1:] == numbers[:, :-1]  # where a seat's rows run out
        goes_on = replay.after(numbers[:, :-1]) == numbers[:, 1:]

        times = context - 1 + np.arange(RUN)
        starts = np.where(goes_on[:, times + 1], times, times[-1])
        ends = starts
        for _ in range(steps):
            ends = ends + np.take_along_axis(goes_on, ends + 1, axis=1)
        stored = replay.read(numbers[:, 0])["memory"] if self._format.memory else np.zeros((len(lasts), memory), "f4")
        history = History(obs, rows["first"] | is_repeated, np.ascontiguousarray(stored), starts, ends)
        return self.read(np.take_along_axis(numbers, starts + 1, axis=1).ravel(), steps)._replace(history=history)

    def later(self, rng: np.random.Generator, starts: np.ndarray, most: int) -> np.ndarray:
        """For each row, one of the next `most` in its episode, uniformly."""
        ahead = [self.replay.after(starts)]
        counts = np.ones(len(starts), np.int64)
        while len(ahead) < most:
            following = self.replay.after(ahead[-1])
            goes_on = following != NONE
            if not goes_on.any():
                break
            ahead.append(np.where(goes_on, following, ahead[-1]))
            counts += goes_on
        return np.stack(ahead)[rng.integers(counts), np.arange(len(starts))]

    def leaf(self, name: str, numbers: np.ndarray) -> np.ndarray:
        return self.replay.read(numbers)[self._format.leaves[name]]
