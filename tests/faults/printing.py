"""Games that print."""

import subprocess
import sys

import gymnasium as gym

LONG_LINE = "." * 500  # so that a few steps fill a pipe


class Printing(gym.Env):
    """Says something at every step, in each way that Python offers."""

    observation_space = gym.spaces.Discrete(2)
    action_space = gym.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        return 0, {}

    def step(self, action):
        self.speak()
        return 0, 1.0, True, False, {}

    def speak(self):
        print("printed: é Ж")
        print("on stderr", LONG_LINE, file=sys.stderr)
        sys.stdout.writelines(["lines\n"])
        sys.stdout.buffer.write(b"bytes\n")
        sys.stdout.flush()


class Engine(Printing):
    """Drives a program that prints, and that SIGPIPE kills."""

    def __init__(self):
        script = f'while read line; do echo "frame {LONG_LINE}" >&2 || exit; echo; done'
        self.engine = subprocess.Popen(["sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def speak(self):
        self.engine.stdin.write(b"\n")
        if not self.engine.stdout.read(1):
            raise ConnectionError("the engine died")

    def close(self):
        self.engine.kill()
        self.engine.wait()
