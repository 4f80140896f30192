"""Tiny Dreamer parts, and chunks written out in full."""

import numpy as np
from gymnasium import spaces

from rollcage.algos.dreamer.agent import Agent, DreamerSpec
from rollcage.algos.dreamer.rows import latent_type
from rollcage.algos.dreamer.rssm import Size
from rollcage.data.chunks import Chunk, Pieces
from rollcage.data.replay.rows import RowFormat
from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.nets.inputs import choose_inputs
from rollcage.spaces.compile import compile_role

TINY = Size(deter=8, units=8, classes=3, depth=2, latents=4, blocks=2, layers=1)
NUMBER, THREE = spaces.Box(-np.inf, np.inf, (1,), np.float32), spaces.Discrete(3)
ENDINGS = {"": 0, "terminated": TERMINATED, "truncated": TRUNCATED}


def tiny_agent(observation=NUMBER, action=THREE, convolutions="light", size=TINY, clip=False):
    role = compile_role(observation, action)
    return Agent(DreamerSpec(choose_inputs(role.observation, {}, 64, clip), size, convolutions), role)


def row_format(observation=NUMBER):
    role = compile_role(observation, THREE)
    return RowFormat(choose_inputs(role.observation, {}, 64), role)


FORM, LATENT = row_format(), latent_type(TINY)


def chunk_of(*columns, abandoned=()):
    """Each column lists a seat's moves, as (first, observation, action, reward, ending, next observation).

    The next observation counts only where the following row doesn't show it. A move's `deter` is its observation / 100.
    """
    shape = max(map(len, columns)) + 1, len(columns)
    first, player, ending = np.zeros(shape, bool), np.full(shape, NOBODY), np.zeros(shape, np.uint8)
    obs, action, reward = np.full((*shape, 1), -7, np.float32), np.zeros((*shape, 1), np.float32), np.full(shape, -7.0)
    after = []
    for seat, moves in enumerate(columns):
        for time, (*move, how, following) in enumerate(moves):
            at = time, seat
            first[at], obs[at], action[at], reward[at] = move
            ending[at], player[at] = ENDINGS[how], 0
            if how or time == len(moves) - 1:
                after.append([following])
    return Chunk(
        0,
        {"obs": obs},
        mask=np.ones((*shape, 3), bool),
        action=action,
        extras={"deter": (obs / 100).repeat(TINY.deter, 2), "classes": np.ones((*shape, TINY.latents))},
        reward=reward,
        bonus=None,
        player=player,
        match=np.zeros(shape, np.int64),
        first=first,
        ending=ending,
        pieces=Pieces.cut(player != NOBODY, first, ending),
        after={"obs": np.float32(after).reshape(-1, 1)},
        abandoned=np.isin(np.arange(len(columns)), abandoned),
    )
