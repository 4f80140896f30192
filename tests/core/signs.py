"""Games of one step, which show a sign and pay 1 for naming it. Each shows it in another way."""

import gymnasium
import numpy as np
from gymnasium import spaces

import rollcage


class Sign(gymnasium.Env):
    action_space = spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.sign = int(self.np_random.integers(self.action_space.n))
        self.obs = self.show()
        return self.obs, {}

    def step(self, action):
        return self.obs, float(action == self.sign), True, False, {}


class Meter(Sign):
    """As a reading of `offset`, and one or two units more."""

    observation_space = spaces.Box(-np.inf, np.inf, (1,))

    def __init__(self, offset=0.0, unit=1.0):
        self.offset = offset
        self.unit = unit

    def show(self):
        return np.float32([self.offset + self.unit * self.sign])


class Tiles(Sign):
    """As the row of a wall, on a map of tile numbers that is declared as a picture."""

    observation_space = spaces.Box(0, 255, (36, 36), np.uint8)

    def show(self):
        tiles = np.full((36, 36), 7, np.uint8)
        tiles[4 + 12 * self.sign, self.np_random.integers(16) :][:20] = 8
        return tiles


class Cards(Sign):
    """As the place of the highest card. The first `others` actions play no card."""

    observation_space = spaces.Sequence(spaces.Box(0, 20, (1,)), stack=True)

    def __init__(self, cards=3, others=0):
        self.cards = cards
        self.others = others
        self.action_space = spaces.Discrete(others + cards)

    def show(self):
        place = self.np_random.integers(self.cards)
        self.sign = self.others + place
        cards = self.np_random.uniform(0, 10, (self.cards, 1)).astype(np.float32)
        cards[place] = 15
        return cards


class CardsWithStake(Cards):
    """It has a real action too, which changes nothing."""

    def __init__(self, cards=3):
        super().__init__(cards)
        self.action_space = spaces.Dict(card=self.action_space, stake=spaces.Box(-1, 1, (1,)))

    def reset(self, *, seed=None, options=None):
        gymnasium.Env.reset(self, seed=seed)
        self.obs = self.show()
        return self.obs, {}

    def step(self, action):
        return super().step(action["card"])


def learned(game, algo, steps, out, **settings):
    run = rollcage.train(game, algo, steps, out, workers=0, quiet=True, **settings)
    return rollcage.evaluate(run, episodes=100, sample=False, workers=0).mean_return
