"""Games whose cost per step is known."""

import time
from typing import Any, ClassVar

import gymnasium as gym
import numpy as np


class Instant(gym.Env):
    observation_space: gym.Space = gym.spaces.Box(0, 1, (4,), np.float32)
    action_space = gym.spaces.Discrete(4)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        super().reset(seed=seed)
        self.observation_space.seed(seed)
        self.frames = getattr(self, "frames", None) or [self.observation_space.sample() for _ in range(16)]
        self.t = 0
        return self.frames[0], {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        self.t += 1
        return self.frames[self.t % 16], float(action == self.t % 4), self.t == 200, False, {}


class Pixels(Instant):
    observation_space = gym.spaces.Box(0, 255, (64, 64, 3), np.uint8)


class Waits(Instant):
    """Sleeps 20 ms a step, like a game behind a socket."""

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        time.sleep(0.02)
        return super().step(action)


class Burns(Instant):
    """Uses 1 ms of CPU a step."""

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        until = time.thread_time() + 0.001
        while time.thread_time() < until:
            pass
        return super().step(action)


def breakout() -> gym.Env:
    """Atari's, as four grey 84×84 frames. It is shrunk by picking pixels, which needs no OpenCV."""
    game = gym.make("ale_py:ALE/Breakout-v5", obs_type="grayscale")
    rows = np.linspace(0, 209, 84).astype(int)
    columns = np.linspace(0, 159, 84).astype(int)
    space = gym.spaces.Box(0, 255, (84, 84), np.uint8)
    small = gym.wrappers.TransformObservation(game, lambda frame: frame[rows][:, columns], space)
    return gym.wrappers.FrameStackObservation(small, 4)


class LoadsLevels(Instant):
    """A step waits 2 ms, and every 100 to 300 steps a reset waits half a second."""

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        time.sleep(0.5)
        result = super().reset(seed=seed)
        self.length = int(self.np_random.integers(100, 300))
        return result

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        time.sleep(0.002)
        obs, reward, *_ = super().step(action)
        return obs, reward, self.t == self.length, False, {}


class Room(gym.Env):
    """An empty room of 12×12 cells, seen as two coordinates. Crossing it within 60 steps pays 1, and nothing else does.

    Chance crosses it about once in 400 episodes.
    """

    side = 12
    moves = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])
    observation_space = gym.spaces.Box(0, side - 1, (2,), np.float32)
    action_space = gym.spaces.Discrete(len(moves))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        super().reset(seed=seed)
        self.place = np.zeros(2, np.float32)
        self.t = 0
        return self.place, {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        self.place = np.float32((self.place + self.moves[action]).clip(0, self.side - 1))
        self.t += 1
        has_crossed = bool(self.place.min() == self.side - 1)
        return self.place, float(has_crossed), has_crossed, self.t == 60, {}


class Timed(gym.Wrapper):
    """A Gymnasium game that times its steps."""

    seconds: ClassVar[list[float]] = [0.0]  # in all the copies of this process

    def __init__(self, name: str) -> None:
        super().__init__(gym.make(name))

    def step(self, action: int) -> tuple[Any, ...]:
        began = time.perf_counter()
        result = self.env.step(action)
        self.seconds[0] += time.perf_counter() - began
        return result


class TimedBatch(gym.vector.VectorWrapper):
    """The same for a batch."""

    seconds = Timed.seconds

    def __init__(self, name: str, num_envs: int, args: dict[str, Any]) -> None:
        super().__init__(gym.make_vec(name, num_envs, **args))

    def step(self, actions: np.ndarray) -> tuple[Any, ...]:
        began = time.perf_counter()
        result = self.env.step(actions)
        self.seconds[0] += time.perf_counter() - began
        return result

    def reset(self, **arguments: Any) -> tuple[Any, dict]:
        """A seed makes ale-py load its game again, which is slow."""
        began = time.perf_counter()
        result = self.env.reset(**arguments)
        self.seconds[0] += time.perf_counter() - began
        return result
