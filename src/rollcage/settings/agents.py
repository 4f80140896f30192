"""Settings that say which policy plays which agent."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rollcage.settings.base import Count, FilePath, Schedule, Section

_NEEDED_BY_KIND = {"frozen": "run", "cloned": "run", "function": "function"}
_READ_BY_KIND = {
    "learning": ("run", "policy"),
    "frozen": ("run", "policy", "deterministic"),
    "cloned": ("run", "policy", "deterministic"),
    "random": (),
    "function": ("function",),
    "past": ("policy", "deterministic", "every", "keep"),
}


class PolicySettings(Section):
    """One named policy."""

    kind: Literal["learning", "frozen", "cloned", "random", "function", "past"] = "learning"
    """`frozen` and `cloned` play another run's policy; `past` draws from snapshots of a learning one."""
    run: FilePath | None = None
    """The run to play (`frozen`, `cloned`) or to start from (`learning`)."""
    policy: str | None = None
    """Which of that run's policies, if it has several. For `past`: the learning policy to snapshot."""
    function: Any = None
    """`file.py:name` or a callable: takes an observation (and `mask`, if it has that argument), returns an action."""
    deterministic: bool | None = None
    """`frozen`, `cloned` and `past`: take the likeliest action instead of sampling. Default: a `frozen` policy acts
    as it is stored to, and the others sample, since they are there for variety."""
    every: Count = 50_000
    """`past`: steps between snapshots."""
    keep: Count = Field(default=10, le=100)
    """`past`: how many snapshots the pool holds."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        needs = _NEEDED_BY_KIND.get(self.kind)
        if needs and getattr(self, needs) is None:
            raise ValueError(f"a {self.kind} policy needs '{needs}'")
        read = ("kind", *_READ_BY_KIND[self.kind])
        for key, field in type(self).model_fields.items():
            if key not in read and getattr(self, key) not in (field.default, False):
                raise ValueError(f"'{key}' has no effect on a {self.kind} policy; remove it or change 'kind'")
        if self.function is not None and not (isinstance(self.function, str) or callable(self.function)):
            raise ValueError("'function' must be file.py:name or a callable")
        return self


def _with_text_keys(seats: Any) -> Any:
    """A game may number its agents."""
    return {str(agent): name for agent, name in seats.items()} if isinstance(seats, dict) else seats


class SeatingSettings(Section):
    """One way to fill the seats. Each match draws one."""

    seats: Annotated[dict[str, Annotated[str, Field(min_length=1)]], BeforeValidator(_with_text_keys)]
    """Agent names, or patterns such as `cook_*`, to policy names. An exact name wins, then the first pattern."""
    odds: Schedule = 1.0
    """Relative chance of this seating."""
