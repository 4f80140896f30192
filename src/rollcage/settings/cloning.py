from typing import Annotated

from pydantic import BeforeValidator, Field

from rollcage.settings.base import Count, Fraction, NonNegative, Positive, Real, Section, as_list


def _names(value: object) -> list[str]:
    """One name or several. YAML reads an agent called 0 as a number."""
    return [str(name) for name in as_list(value) if name is not None]


Names = Annotated[list[str], BeforeValidator(_names)]
HUMAN = "human"  # the policy of a seat that a person plays


class CloningSettings(Section):
    """Behaviour cloning. The first three choose among the demonstrations of any algorithm."""

    agents: Names = []
    """Learn only from these agents: names, or patterns such as `cook_*`. Default: all."""
    policies: Names = []
    """Learn only from what these policies played. Default: `human` if the data has any, or else all."""
    min_return: Real | None = None
    """Learn only from episodes that earned at least this."""
    validation: Fraction = Field(default=0.1, le=0.5)
    """Share of the matches held out to decide when to stop. With 0, it trains for all of `epochs`."""
    patience: Count = 10
    """Stop after this many checks with no better validation loss. A check follows each epoch, or 50 gradient steps."""
    epochs: Count | None = None
    """Most passes over the data. Default: 100, or enough for 10,000 gradient steps."""
    minibatch: Count | None = Field(default=None, le=2**16)
    """Steps per gradient step. Default: 256, or 64 with images and other costly encoders."""
    lr: Positive = 1e-3
    """Adam's learning rate. It is halved after every third check in a row that brings no improvement."""
    weight_decay: NonNegative = 0.0
    """Each gradient step shrinks the weights by this times the learning rate."""
    sequence: Count = Field(default=32, le=4096)
    """With memory: steps of backpropagation through time. The memory itself runs through whole episodes."""
    min_std: Positive = 0.1
    """Least deviation of a real action, where its range is -1 to 1. It leaves PPO room to explore from a clone."""
