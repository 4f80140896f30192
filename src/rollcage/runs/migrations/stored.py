"""What a migration works on."""

from dataclasses import dataclass
from typing import Any

from rollcage.spaces.spec import Arrays


@dataclass
class Stored:
    """A checkpoint as plain data, which a step edits in place."""

    content: dict[str, Any]  # of its manifest
    policies: dict[str, Arrays]
    training: dict[str, Arrays]  # empty unless it is read for training
