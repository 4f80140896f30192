from dataclasses import replace

from rollcage.algos.off_policy.settings import OFF_POLICY, OffPolicySettings, ResolvedOffPolicy
from rollcage.settings.base import Fraction, Positive, Real

TRAITS = replace(OFF_POLICY, policy_kind="sac", actor="rollcage.algos.sac.actor:SACActor")


class SACSettings(OffPolicySettings):
    """Soft actor-critic, for real and mixed actions."""

    target_entropy: Real = -0.5
    """For each real action, where its range is -1 to 1. The temperature is tuned to keep to it."""
    choice_entropy: Fraction = 0.2
    """The same for choices, as a share of the entropy of a uniform one."""
    first_temperature: Positive = 0.01
    """The weight of entropy to begin with, against normalised rewards."""


class ResolvedSAC(ResolvedOffPolicy, SACSettings):
    """With the defaults for one game."""
