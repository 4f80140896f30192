"""Source files whose callers give and take flat arrays of floats."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.export.source.file import PackedArrays, SourceFile
from rollcage.export.usage import describe, quoted
from rollcage.export.verify import Question
from rollcage.spaces.game import AGENT_LEAF

NEEDS_MASK = "This policy trained with masks. Give one, which is all ones if every move is legal."
LIST_TOO_LONG = "A list is too long for this file. Export with a higher --max-items."


class FlatFile(SourceFile):
    """Its weights are literals, and its check reads the questions as rows of floats."""

    def description(self, text_setter: str) -> Iterator[str]:
        yield from describe(self.step, _labels("obs", self.obs), _labels("action", self.action))
        for leaf in self.step.role.observation.leaves:
            if leaf.is_text:
                size = leaf.shape[-1]
                start = f"{self.obs.starts[leaf.name]}{f' + {size} * slot' if leaf.has_slots else ''}"
                yield f"Write {quoted(leaf.name)} with {text_setter}(obs, {start}, {size}, text)."

    def constants(self) -> dict[str, np.ndarray]:
        tables = {table.name: table.values for table in self.program.tables if table.values is not None}
        return tables | {layer.name: layer.values for layer in self.program.layers}

    def list_counts(self) -> list[int]:
        """Where `obs` has the length of each list that the policy reads."""
        leaves = self.step.role.observation.leaves
        return [self.obs.starts[leaf.name] for leaf in leaves if leaf.is_count and leaf.name in self.step.obs_names]

    def sizes(self) -> dict[str, int]:
        """Slots of its template."""
        return {
            "capacity": self.step.role.observation.capacity,
            "obs_size": self.obs.size,
            "action_size": self.action.size,
            "mask_size": self.step.codec.mask_width,
            "memory_size": self.memory.size,
            "noise_size": self.step.noise.uniform_width,
            "slip_size": self.step.slip_width,
        }

    def write_questions(self, folder: Path, questions: list[Question]) -> dict[str, int]:
        """Returns the slots of the check's template."""
        episodes = len(questions[0].uniform)
        rows = []  # each [episode, value]
        for question in questions:
            mask = np.ones((episodes, self.step.codec.mask_width)) if question.mask is None else question.mask
            obs = [question.obs[name].reshape(episodes, -1) for name in self.obs.views]
            agent = question.obs.get(AGENT_LEAF, np.zeros(episodes))
            level = question.level.level if question.level else np.ones(episodes)
            rows.append(np.column_stack([question.is_plain, question.uniform.any(1), agent, level, mask, *obs]))
        np.stack(rows, axis=1, dtype=np.float32).tofile(folder / "questions.bin")
        return {"episodes": episodes, "steps": len(questions)}

    def read_action(self, action: Any) -> np.ndarray:
        return np.array(action, np.float32)


def words_in(text: str) -> list[str]:
    """Those that a name in any language can hold."""
    return re.findall(r"[A-Za-z0-9]+", text)


def _labels(array: str, layout: PackedArrays) -> dict[str, str]:
    """Such as `obs[4..6], "speed"`."""
    labels = {}
    for name, view in layout.views.items():
        first = view.positions.min()
        last = view.positions.max()
        place = f"{array}[{first}]" if first == last else f"{array}[{first}..{last}]"
        labels[name] = place if name == array else f"{place}, {quoted(name)}"
    return labels
