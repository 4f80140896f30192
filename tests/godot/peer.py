"""A scripted stand-in for a Godot game, as a program or in a thread. It uses the standard library alone.

Each agent sees a number, -1 or 1, and earns 1 a step for moving that way. Episodes last `length` steps, so that is the
best return. As in real games, `done` comes with the next episode's observation.
"""

import json
import os
import random
import socket
import sys
import time

OBSERVATION = {"obs": {"size": [2], "space": "box"}}
ACTION = {"move": {"size": 1, "action_type": "continuous"}}


class Line:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.heard = []

    def hear(self):
        try:
            header = self.socket.recv(4, socket.MSG_WAITALL)
        except ConnectionError:
            header = b""
        if not header:
            return {"type": "close"}
        self.heard.append(self.socket.recv(int.from_bytes(header, "little"), socket.MSG_WAITALL).decode("ascii"))
        return json.loads(self.heard[-1])

    def say(self, message):
        """A dict, the text of a frame, or raw bytes."""
        if not isinstance(message, bytes):
            data = (message if isinstance(message, str) else json.dumps(message)).encode()
            message = len(data).to_bytes(4, "little") + data
        self.socket.sendall(message)


def recite(line, replies):
    """Give each reply in turn, whatever is asked, and then hang up."""
    replies = list(replies)
    with line.socket:
        while (kind := line.hear()["type"]) != "close" and replies:
            if kind != "handshake":
                line.say(replies.pop(0))


def play(line, agents=4, length=5, seed=0, names=None, trouble=lambda step: None):
    rng, steps = random.Random(seed), 0
    ages, goals = [index % length for index in range(agents)], [rng.choice((-1, 1)) for _ in range(agents)]

    def observations():
        return [{"obs": [goal, age / length]} for goal, age in zip(goals, ages, strict=True)]

    with line.socket:
        while (message := line.hear())["type"] != "close":
            if message["type"] == "env_info":
                spaces = {"observation_space": [OBSERVATION] * agents, "action_space": [ACTION] * agents}
                line.say({"type": "env_info", "n_agents": agents, "agent_policy_names": names, **spaces})
            elif message["type"] == "reset":
                ages = [0] * agents
                line.say({"type": "reset", "obs": observations()})
            elif message["type"] == "action":
                steps += 1
                rewards = [float(act["move"][0] * goal > 0) for act, goal in zip(message["action"], goals, strict=True)]
                ages, goals = [(age + 1) % length for age in ages], [rng.choice((-1, 1)) for _ in goals]
                reply = {"type": "step", "obs": observations(), "reward": rewards, "done": [not age for age in ages]}
                line.say(trouble(steps) or reply)


def script_error():
    print("SCRIPT ERROR: Invalid access to property 'speeed'.\n   at: get_obs (res://player.gd:12)", file=sys.stderr)


def main():
    """`--trouble=KIND --at=STEP` goes wrong at that step, in the first launch only if `--log=FILE` counts them."""
    given = dict(word[2:].split("=", 1) for word in sys.argv[1:] if "=" in word)
    kind, agents = given.get("trouble"), int(given.get("agents", 4))
    if "log" in given:
        with open(given["log"], "a") as log:  # noqa: PTH123
            kind = None if log.tell() else kind
            print(json.dumps({"pid": os.getpid(), "argv": sys.argv}), file=log)
    if "--import" in sys.argv:
        return

    def trouble(step):
        if kind == "chatter":
            print("tick " * 2000)
        if step != int(given.get("at", 1)):
            return None
        if kind in ("script-error", "harmless-error", "error-then-freeze"):
            script_error()
            print("more output\n" * 100, flush=True)
        if kind == "freed":
            print("SCRIPT ERROR: Invalid call on a base object of type 'previously freed'.\nhandle_crash: signal 11")
            print("[1] /usr/bin/godot(+0x17ca1b3) [0x7ff1f99ca1b3] (??:0)\n" * 50, flush=True)
            os._exit(134)
        if kind == "crash":
            print("about to fall over", flush=True)
            os._exit(3)
        if kind in ("freeze", "error-then-freeze"):
            time.sleep(600)
        return {"type": "step", "obs": [None] * agents} if kind == "script-error" else None

    if kind == "no-start":
        sys.exit("Couldn't load project data")
    if kind == "no-dial":
        print("playing by myself", flush=True)
        time.sleep(600)
    names = given["names"].split(",") if "names" in given else None
    play(Line(int(given["port"])), agents, seed=int(given["env_seed"]), names=names, trouble=trouble)


if __name__ == "__main__":
    main()
