"""Orchard as a Gymnasium environment. It knows the game only through HTTP."""

import http.client
import io
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
from PIL import Image

KEYS = "left", "none", "right"


class Orchard(gym.Env):
    """Each copy starts a server of its own, unless it is given the `port` of one that is running."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}
    render_mode = "rgb_array"
    observation_space = gym.spaces.Box(0, 255, (128, 128, 3), np.uint8)
    action_space = gym.spaces.Discrete(len(KEYS))

    def __init__(self, port=None):
        self.server = None
        if port is None:
            command = [sys.executable, Path(__file__).with_name("server.py"), "--until-stdin-closes"]
            self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            port = self.server.stdout.readline()
        self.connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=20)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.post("/reset" if seed is None else f"/reset?seed={seed}")
        return self.screen, {}

    def step(self, action):
        headers = self.post(f"/step?key={KEYS[action]}")
        return self.screen, float(headers["X-Points"]), headers["X-Over"] == "1", False, {}

    def render(self):
        return self.screen

    def close(self):
        self.connection.close()
        if self.server:
            self.server.communicate()
            self.server = None

    def post(self, path):
        self.connection.request("POST", path)
        response = self.connection.getresponse()
        self.screen = np.asarray(Image.open(io.BytesIO(response.read())))
        return response.headers
