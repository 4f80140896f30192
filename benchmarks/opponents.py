"""Train with the defaults, and measure against OpenSpiel: `python benchmarks/opponents.py CASE [--seeds 0 1 2]`."""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import numpy as np
import psutil
import pyspiel
from open_spiel.python.policy import TabularPolicy, python_policy_to_pyspiel_policy

import rollcage

OPENINGS = 49
LEVELS = (0, 0.33, 0.67, 1)


class TurnBased:
    """A PettingZoo game that follows an OpenSpiel match."""

    def __init__(self, make):
        self.env = make()
        self.env.reset(seed=0)
        self.play = self.env.step
        self.observe = self.env.last

    def ask(self, policy, level):
        obs, *_, info = self.observe()
        return int(policy.act(obs, mask=info.get("action_mask"), game=self.env, level=level)[0])


class Pgx:
    def __init__(self):
        self.env, self.step, self.state = _pgx_game()

    def play(self, move):
        self.state = self.step(self.state, move)

    def observe(self):
        return np.asarray(self.state.observation), np.asarray(self.state.legal_action_mask)

    def ask(self, policy, level):
        obs, mask = self.observe()
        return int(policy.act(obs, mask=mask, game=(self.env, self.state), level=level)[0])


@cache
def _pgx_game():
    import jax
    import pgx

    env = pgx.make("connect_four")
    return env, jax.jit(env.step), env.init(jax.random.key(0))


def pettingzoo(name):
    from pettingzoo.classic.connect_four import connect_four
    from pettingzoo.classic.tictactoe import tictactoe

    return TurnBased({"connect_four": connect_four, "tic_tac_toe": tictactoe}[name].raw_env)


def openspiel(name):
    from rollcage.envs.openspiel import OpenSpielGame

    return TurnBased(partial(OpenSpielGame, name))


def points(name, follow, player, rival):
    """The player's share, from both seats of 49 two-move openings. In Connect Four those are all there are."""
    game = pyspiel.load_game(name)
    start = game.new_initial_state()
    openings = [(first, second) for first in start.legal_actions() for second in start.child(first).legal_actions()]
    results = []
    for seat, opening in itertools.product(range(2), random.Random(0).sample(openings, OPENINGS)):
        state, follower, moves = game.new_initial_state(), follow(name), list(opening)
        while not state.is_terminal():
            move = moves.pop(0) if moves else (player if state.current_player() == seat else rival)(follower, state)
            state.apply_action(move)
            follower.play(move)
        results.append(state.returns()[seat])
    return round((statistics.fmean(results) + 1) / 2, 3)


def bare_rate(name, follow, matches=200):
    """Of random play on one core, with an observation for each move."""
    game = pyspiel.load_game(name)
    moves = seconds = 0
    for _ in range(matches):
        state, follower = game.new_initial_state(), follow(name)
        while not state.is_terminal():
            move = random.choice(state.legal_actions())
            state.apply_action(move)
            start = time.perf_counter()
            follower.observe()
            follower.play(move)
            seconds += time.perf_counter() - start
            moves += 1
    return round(moves / seconds)


def against_tree_search(name, follow, policy, with_levels):
    rollouts = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(pyspiel.load_game(name), rollouts, 2.0, 1000, 1000, True, 0, False)
    seconds = []

    def timed(follower, state):
        start = time.process_time()
        move = follower.ask(policy, level=1)
        seconds.append(time.process_time() - start)
        return move

    def at(level):
        return lambda follower, state: follower.ask(policy, level)

    found = {"points": points(name, follow, timed, lambda follower, state: bot.step(state))}
    found["median ms a move"] = round(1e3 * statistics.median(seconds), 1)
    found["bare moves a second"] = bare_rate(name, follow)
    for low, high in itertools.pairwise(LEVELS if with_levels else ()):
        found[f"level {high} against {low}"] = points(name, follow, at(high), at(low))
    return found


def lost_lines(policy, with_levels):
    """Of every line of play that a rival can choose, perfect or not, from both seats."""

    def results(seat, moves):
        follower = pettingzoo("tic_tac_toe")
        for move in moves:
            follower.play(move)
        env = follower.env
        if any(env.terminations.values()):
            return [env.rewards[env.possible_agents[seat]]]
        is_ours = len(moves) % 2 == seat
        options = [follower.ask(policy, 1)] if is_ours else np.flatnonzero(env.last()[0]["action_mask"]).tolist()
        return [each for option in options for each in results(seat, [*moves, option])]

    endings = results(0, []) + results(1, [])
    return {"lost": endings.count(-1), "lines": len(endings)}


def exploitability(name, policy, with_levels):
    game = pyspiel.load_game(name)
    table = TabularPolicy(game)
    for row, state in zip(table.action_probability_array, table.states, strict=True):
        row[:] = policy.probabilities(state.information_state_tensor(), mask=state.legal_actions_mask())
    return {"exploitability": round(pyspiel.exploitability(game, python_policy_to_pyspiel_policy(table)), 4)}


HEX = "hex(board_size=6)"
# The game, the algorithm, the seconds of training, and the measure.
CASES = {
    "connect-four": (
        "pettingzoo.classic.connect_four_v3:env",
        "alphazero",
        600,
        partial(against_tree_search, "connect_four", pettingzoo),
    ),
    "pgx": (
        "pgx.connect_four:ConnectFour",
        "alphazero",
        600,
        partial(against_tree_search, "connect_four", lambda name: Pgx()),
    ),
    "hex": (f"openspiel:{HEX}", "alphazero", 600, partial(against_tree_search, HEX, openspiel)),
    "tic-tac-toe": ("pettingzoo.classic.tictactoe_v3:env", "alphazero", 60, lost_lines),
    "kuhn": ("openspiel:kuhn_poker", "ppo", 60, partial(exploitability, "kuhn_poker")),
    "leduc": ("openspiel:leduc_poker", "ppo", 600, partial(exploitability, "leduc_poker")),
}


def train(*arguments):
    """Returns the run's steps, the whole command's seconds, and the most memory that its processes held."""
    start = time.monotonic()
    command = [sys.executable, "-m", "rollcage", "train", *map(str, arguments), "--steps", "1e10", "--json", "--quiet"]
    with psutil.Popen(command, stdout=subprocess.PIPE) as trainer:
        most = 0
        while True:
            try:
                summary = json.loads(trainer.communicate(timeout=5)[0])
                break
            except subprocess.TimeoutExpired:
                most = max(most, sum(each.memory_info().rss for each in [trainer, *trainer.children(recursive=True)]))
    return {"steps": summary["steps"], "seconds": round(time.monotonic() - start), "GB": round(most / 1e9, 2)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--levels", action="store_true", help="also play each level against the one below")
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    parser.add_argument("--set", action="append", default=[])
    arguments = parser.parse_args()
    env, algo, seconds, measure = CASES[arguments.case]
    settings = [word for each in (f"stop.seconds={seconds}", *arguments.set) for word in ("--set", each)]
    with tempfile.TemporaryDirectory() as folder:
        for seed in arguments.seeds:
            run = (arguments.keep or Path(folder)) / f"{arguments.case}-{seed}"
            figures = train(env, "--algo", algo, "--seed", seed, "--out", run, *settings)
            figures |= measure(rollcage.load(run, seed=0), arguments.levels)
            print(f"{arguments.case}, seed {seed}: {figures}", flush=True)
