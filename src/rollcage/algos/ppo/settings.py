from pydantic import Field

from rollcage.settings.base import Count, Fraction, NonNegative, Positive, Schedule, ScheduleValue, Section
from rollcage.settings.traits import AlgorithmTraits

TRAITS = AlgorithmTraits(fixed=("net.", "start_from", "ppo.central_critic"), more_entropy="ppo.entropy=0.05")


class PPOSettings(Section):
    """Proximal policy optimisation."""

    rollout: Count | None = Field(default=None, le=2**20)
    """Steps per copy per update. Default: enough for `batch`; or else about 2,048 steps per update in all (1,024 with
    images), halved until the run has 25 updates, and at least 32."""
    batch: Count | None = Field(default=None, le=2**20)
    """Steps per update, over all copies and agents. It sets `rollout`, however many agents there are."""
    minibatch: Count | None = None
    """Steps per gradient step. Default: 256 for every 128 agents that decide at once, over all copies; halved
    until the run's steps fill 1,500 minibatches, but not below 64. With hidden information, 512."""
    epochs: Count | None = Field(default=None, le=1000)
    """Passes over each rollout. Default: 10, or 4 with images, grids or linear memory, or 2 with hidden
    information."""
    lr: Schedule | None = None
    """Adam's learning rate. Default: from 1e-3 (5e-4 with images) down to a tenth of that over the run; from 8e-4
    down to 0 with hidden information."""
    gamma: Fraction = 0.99
    """Discount per step."""
    gae_lambda: Fraction | None = None
    """GAE's trade between bias (0) and variance (1). Default: 0.95. With one agent and no images, 0.9 with a grid,
    or else 0.8 with memory."""
    clip: Schedule = 0.2
    """How far a probability ratio may move from 1 before its gradient is dropped."""
    value_clip: Positive | None = None
    """The same for value predictions, in normalised returns."""
    entropy: Schedule | None = None
    """Weight of a plain entropy bonus. Default: 0, or from 0.1 down to 0.025 with hidden information."""
    entropy_target: Schedule | None = None
    """A share of the most entropy that the legal choices allow. Below it, a bonus grows with the shortfall. Default:
    from 0.7 down to 0 over the run, or from 0.8 to 0.4 where agents take turns; 0 if `entropy` is set, information is
    hidden, or the run starts from a trained policy that gains no options."""
    magnet: NonNegative | None = None
    """Weight of the divergence from a slow average of the policy. Default: 0, or 0.3 with hidden information."""
    data_weight: Schedule | None = None
    """With `data`: weight of the cloning loss. Default: from 0.5 down to 0 over the first half of the run.
    `entropy_target` waits until this is 0. From then on, a rollout with no reward gives it a quarter of that target."""
    value_weight: NonNegative = 0.5
    """Weight of the value loss."""
    max_grad_norm: Positive | None = 0.5
    """Gradients longer than this are scaled down: the actor's and the critic's apart, if they share no layer."""
    target_kl: Positive | None = None
    """End an update early once a minibatch's KL divergence passes 1.5 times this."""
    normalise_returns: bool = True
    """Divide rewards by the running deviation of the discounted return."""
    sequence: Count = 16
    """With memory: steps of backpropagation through time."""
    central_critic: bool = False
    """MAPPO: the critic also sees the game's `state()`, or else every agent's observation."""
    overlap: bool = False
    """Collect the next rollout during each update, with a policy that is one update old."""


class ResolvedPPO(PPOSettings):
    """With the defaults for one game."""

    rollout: int
    minibatch: int
    epochs: int
    lr: ScheduleValue
    gae_lambda: float
    entropy: ScheduleValue
    entropy_target: ScheduleValue
    magnet: float
    data_weight: ScheduleValue
