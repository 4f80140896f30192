from dataclasses import replace

from pydantic import Field

from rollcage.algos.off_policy.settings import OFF_POLICY, OffPolicySettings, ResolvedOffPolicy
from rollcage.settings.base import Count, Schedule, ScheduleValue

TRAITS = replace(OFF_POLICY, policy_kind="dqn")


class DQNSettings(OffPolicySettings):
    """Double duelling deep Q-learning, for choices."""

    epsilon: Schedule | None = None
    """The share of steps played at random. Default: from 1 (0.1 with `start_from`) to 0.02, in a tenth of the run."""
    hold: Count = Field(default=64, le=10_000)
    """Half of those are in runs of one action, up to this long, which travel further than a random walk does."""


class ResolvedDQN(ResolvedOffPolicy, DQNSettings):
    """With the defaults for one game."""

    epsilon: ScheduleValue
