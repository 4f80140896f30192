from pydantic import Field

from rollcage.settings.base import Count, Fraction, NonNegative, Positive, Schedule, ScheduleValue, Section
from rollcage.settings.traits import PLAYING, AlgorithmTraits

TRAITS = AlgorithmTraits(
    # A search sees only the game's own rewards, and a demonstration has no search to learn from.
    reads=tuple(name for name in PLAYING if name not in ("shaping", "curiosity", "data", "bc")),
    ignores=(),
    policy_kind="alphazero",
    searches=True,
    memory="never",
)


class AlphaZeroSettings(Section):
    """Gumbel AlphaZero, for games of turns with nothing hidden."""

    simulations: Count = Field(default=8, ge=2, le=10_000)
    """Positions searched for each move of training."""
    play_simulations: Count = Field(default=200, le=100_000)
    """The same at full strength: in `eval`, `play`, `act` and the exports."""
    rollout: Count = Field(default=32, le=4096)
    """Moves per copy between updates."""
    batch: Count = Field(default=256, le=2**16)
    """Positions per gradient step."""
    reuse: Positive | None = Field(default=None, le=1000)
    """How often a position is learned from, on average. Default: 8, or 2 for a JAX game."""
    replay_steps: Count = Field(default=300_000, ge=1000, le=10**8)
    """The most positions that are kept. Of those so far, only the newest third are used."""
    lr: Schedule | None = None
    """Adam's learning rate. Default: from 3e-3 down to 1e-4 over the run."""
    weight_decay: NonNegative = 0.01
    """As a share of the learning rate."""
    gamma: Fraction | None = None
    """Discount for each of an agent's moves. Default: 1, or 0.99 for a game with one agent."""
    td_lambda: Fraction = 0.7
    """A value is learned from the search (0) or from how the match went on (1)."""
    random_opening: Fraction = 0.5
    """The chance that an agent's first move of a training match is random. It halves with each later move."""


class ResolvedAlphaZero(AlphaZeroSettings):
    """With the defaults for one game."""

    reuse: float
    lr: ScheduleValue
    gamma: float
