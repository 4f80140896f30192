"""Clone a cook from the human games that ship with `overcooked-ai`.

The games were collected by Carroll et al., "On the Utility of Learning about Humans for Human-AI Coordination" (2019).

    python humans.py train runs/clone
    python humans.py test runs/held-out
"""

import argparse
import ast
from pathlib import Path

import numpy as np
import overcooked_ai_py
import pandas as pd
from kitchen import Kitchen
from overcooked_ai_py.mdp.actions import Action

import rollcage

HERE = Path(__file__).parent
LAYOUT = "cramped_room"
STAY, INTERACT = (Action.ACTION_TO_INDEX[action] for action in (Action.STAY, Action.INTERACT))


def human_episodes(split):
    """Two episodes, one for each cook, from every game of the "train" or the "test" split."""
    folder = Path(overcooked_ai_py.__file__).parent / "data" / "human_data"
    rows = pd.read_pickle(folder / f"clean_{split}_trials.pickle")
    for match, (_, game) in enumerate(rows[rows.layout_name == LAYOUT].groupby("workerid_num")):
        observations, actions, rewards = replay(game)
        for cook in Kitchen.possible_agents:
            yield rollcage.Episode(
                observations=np.array([step[cook] for step in observations]),
                actions=np.array([step[cook] for step in actions]),
                rewards=np.array([step[cook] for step in rewards]),
                truncated=True,
                agent=cook,
                match=match,
            )


def replay(game):
    """Play a recorded game's moves again, under today's rules.

    When these games were played, a pot began to cook at its third onion. Now it waits for an interaction with empty
    hands, and would then cook even one onion. So such interactions, which used to do nothing, become waits, and one
    is added after each third onion. That leads back to the recorded state, which is checked at every step.
    """
    kitchen = Kitchen(LAYOUT, horizon=float("inf"))
    observations, actions, rewards = [kitchen.reset()[0]], [], []

    def play(moves):
        actions.append(dict(zip(kitchen.possible_agents, moves, strict=True)))
        seen, paid, *_ = kitchen.step(actions[-1])
        observations.append(seen)
        rewards.append(paid)

    def could_start_pot():
        pots, cooks = kitchen.mdp.get_pot_locations(), kitchen.now.players
        return [not cook.has_object() and Action.move_in_direction(*cook.pos_and_or) in pots for cook in cooks]

    for row in game.itertuples():
        if recorded_cooks(row.state) != present_cooks(kitchen.now):
            raise RuntimeError(f"The replay has left the recorded game at row {row.Index}. Use overcooked-ai 1.1.0.")
        moves = [
            INTERACT if move == "INTERACT" else Action.ACTION_TO_INDEX[tuple(move)]
            for move in ast.literal_eval(row.joint_action)
        ]
        play(
            [STAY if move == INTERACT and could else move for move, could in zip(moves, could_start_pot(), strict=True)]
        )
        if kitchen.mdp.get_pot_states(kitchen.now)["3_items"]:
            play([INTERACT if could else STAY for could in could_start_pot()])
    return observations, actions, rewards


def recorded_cooks(text):
    return [
        (tuple(cook["position"]), tuple(cook["orientation"]), cook.get("held_object", {}).get("name"))
        for cook in ast.literal_eval(text)["players"]
    ]


def present_cooks(state):
    return [(*cook.pos_and_or, cook.held_object and cook.held_object.name) for cook in state.players]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Clone a cook from the human games in overcooked-ai.")
    parser.add_argument("split", choices=["train", "test"])
    parser.add_argument("out", help="a new folder for the run")
    arguments = parser.parse_args()
    episodes = list(human_episodes(arguments.split))
    rollcage.train(f"{HERE / 'kitchen.py'}:Kitchen", "bc", data=episodes, out=arguments.out, net={"normalise": False})
