"""The settings and traits that SAC and DQN share."""

from pydantic import Field

from rollcage.settings.base import Count, Fraction, Positive, Schedule, ScheduleValue, Section, Whole
from rollcage.settings.traits import AlgorithmTraits

OFF_POLICY = AlgorithmTraits(
    replays=True,
    has_hindsight=True,
    starts_with_critic=True,
)


class OffPolicySettings(Section):
    """What SAC and DQN share."""

    updates_per_step: Positive | None = Field(default=None, le=256)
    """Gradient steps for each step played. Raise it for a slow game. Default: 1 for SAC and 0.25 for DQN, or four
    times that with `real_time`, where it is a ceiling."""
    batch: Count | None = Field(default=None, le=2**16)
    """Transitions per gradient step. Default: 128, or 32 with images and other costly encoders."""
    lr: Schedule | None = None
    """Adam's learning rate. Default: from 1e-3 (3e-4 with images) down to a tenth of that over the run."""
    gamma: Fraction | None = None
    """Discount per step. Default: 0.99, or 0.95 in a game with goals."""
    n_step: Count | None = Field(default=None, le=100)
    """Steps of real reward in each target. Default: 2 for SAC and 3 for DQN, or 1 in a game with goals."""
    sequence: Count = Field(default=16, le=1024)
    """With memory: how many steps each transition is backpropagated through, at least."""
    target_rate: Positive = Field(default=0.01, le=1)
    """How far the target network moves towards the trained one after each gradient step."""
    start_steps: Whole = Field(default=1000, ge=1)
    """Steps that replay must hold before learning starts."""
    rollout: Count | None = Field(default=None, le=4096)
    """Steps that each copy plays before it gets new weights. Default: 64 in all, and at least 4; 32 in real time."""
    replay_steps: Count = Field(default=1_000_000, le=10**10)
    """The most that replay holds. Past this, the oldest are forgotten."""
    replay_memory_mb: Whole = Field(default=2048, ge=16, le=2**24)
    """Memory for each policy's replay; all together get at most half of the machine's. What doesn't
    fit is read from the run folder."""
    data_share: Fraction = 0.5
    """With `data`: the share of each batch that is demonstrations."""
    hindsight: Fraction = 0.8
    """In a game with goals: the share of transitions that are given a goal which their episode went on to reach."""


class ResolvedOffPolicy(OffPolicySettings):
    """With the defaults for one game."""

    updates_per_step: float
    batch: int
    lr: ScheduleValue
    gamma: float
    n_step: int
    rollout: int
