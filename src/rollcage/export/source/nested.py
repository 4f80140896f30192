"""What JavaScript and GDScript share: observations and actions are nested as they would be in JSON."""

import json
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.export.source.file import SourceFile
from rollcage.export.source.search import recorded_moves, search_slots
from rollcage.export.source.syntax import fill
from rollcage.export.usage import describe, quoted
from rollcage.export.verify import Question
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Leaf, ListTree, Tree, encodable
from rollcage.spaces.values import squeezed

Keys = tuple[str | int | None, ...]  # None stands for each item of a list


class NestedFile(SourceFile):
    """A source file whose `act` takes and returns the game's own lists and dictionaries."""

    @abstractmethod
    def action_leaf(self, leaf: Leaf, start: int) -> str:
        """The expression for one part of the action."""

    def action_key(self, key: str | int) -> str:
        return quoted(key)

    def description(self) -> list[str]:
        observations = {name: _label("obs", keys) for name, keys in _paths(self.step.role.observation.tree)}
        actions = {name: _label("action", keys) for name, keys in _paths(self.step.role.action.tree)}
        lines = list(describe(self.step, observations, actions, is_padded=False))
        if agents := self.step.role.agents:
            lines.append("Agent: whose move it is. These see the same, so it refuses to act without the name of one.")
            lines += [f"  {quoted(name)}" for name in agents]
        return lines

    def observation_table(self) -> str:
        """A line for each leaf that the policy reads. Axes of length 1 are left out, and may be given or not."""
        space = self.step.role.observation
        lines = []
        for name, keys in _paths(space.tree):
            leaf = space.by_name[name]
            if name in self.step.obs_names and not leaf.is_count:
                entry = self._list_entry(leaf, keys) if leaf.has_slots else self._entry(leaf, keys, keys)
                lines.append(f"{json.dumps(entry)},")
        return "\n".join(lines)

    def _entry(self, leaf: Leaf, named_by: Keys, keys: Keys) -> dict[str, Any]:
        entry = {
            "name": _label("obs", named_by),
            "keys": _encodable_path(keys),
            "shape": squeezed(leaf.shape),
            "size": leaf.size,
            "start": self.obs.starts[leaf.name],
        }
        return entry | {"text": True} if leaf.is_text else entry

    def _list_entry(self, leaf: Leaf, keys: Keys) -> dict[str, Any]:
        """Its keys lead to the list, and those of its "item" lead on from each item."""
        space = self.step.role.observation
        split = keys.index(None)
        count = space.count_of[leaf.name]
        return {
            "name": _label("obs", keys[:split]),
            "keys": _encodable_path(keys[:split]),
            "capacity": space.capacity,
            "count": self.obs.starts[count],
            # The list's first leaf sets the count, and the others must agree.
            "first": space.leaves[space.leaves.index(leaf) - 1].is_count,
            "item": self._entry(leaf.item, keys, keys[split + 1 :]),
        }

    def action_expression(self, tree: Tree, indent: str) -> str:
        if tree is None:
            return "null"
        if isinstance(tree, str):
            return self.action_leaf(self.step.role.action.by_name[tree], self.action.starts[tree])
        if isinstance(tree, dict):
            children = {key: child for key, child in tree.items() if child is not None}
            items = [
                f"{self.action_key(key)}: {self.action_expression(each, indent)}" for key, each in children.items()
            ]
            opening, closing = "{}"
        else:
            assert isinstance(tree, tuple), "an action has no lists"
            items = [self.action_expression(child, indent) for child in tree]
            opening, closing = "[]"
        body = "".join(f"\n{item}," for item in items).replace("\n", "\n" + indent)
        return f"{opening}{body}\n{closing}"

    def shared_slots(self) -> dict[str, Any]:
        """The slots that both languages' templates have."""
        return {
            "obs_size": self.obs.size,
            "action_size": self.action.size,
            "memory_size": self.memory.size,
            "mask_size": self.step.codec.mask_width,
            "noise_size": self.step.noise.uniform_width,
            "options": list(self.step.codec.counts),
            "deterministic": json.dumps(self.step.is_greedy),
            "drops_items": json.dumps(self.step.drops_items),
            "needs_mask": json.dumps(self.step.takes_mask),
            "agents": f"[{', '.join(map(quoted, self.step.role.agents))}]",
            "action_names": f"[{', '.join(map(quoted, self.step.origin.action_names))}]",
            "slip_size": self.step.slip_width,
        }

    def search_part(self, template: str) -> str:
        """Empty for a policy that doesn't search."""
        if not self.step.search:
            return ""
        moves = recorded_moves(self.step, self.step.obs_names, "[{}],")
        return fill(template, moves=moves, evaluation_size=self.evaluation.size, **search_slots(self.step))

    def write_questions(self, folder: Path, questions: list[Question]) -> None:
        episodes = []
        for episode, uniform in enumerate(questions[0].uniform):
            steps = [self._question(question, episode) for question in questions]
            deterministic = None if questions[0].is_plain[episode] else not uniform.any()
            level = float(questions[0].level.level[episode, 0]) if questions[0].level else 1.0
            episodes.append({"seed": episode, "deterministic": deterministic, "level": level, "steps": steps})
        (folder / "questions.json").write_text(json.dumps(episodes), "ascii")

    def read_action(self, action: Any) -> np.ndarray:
        row = []
        for name, keys in _paths(self.step.role.action.tree):
            value: Any = action
            for key in keys:
                value = value[encodable(str(key)) if isinstance(value, dict) else key]
            if np.shape(value) != self.step.role.action.by_name[name].shape:
                raise ValueError(f"{_label('action', keys)} has shape {np.shape(value)}")
            row.append(np.ravel(value))
        return np.concatenate(row, dtype=float)

    def _question(self, question: Question, episode: int) -> dict[str, Any]:
        values = {name: array[episode].tolist() for name, array in question.obs.items()}
        mask = [] if question.mask is None else question.mask[episode].tolist()
        role = self.step.role
        agent = encodable(role.agents[values[AGENT_LEAF]]) if role.agents else None
        return {"obs": _encodable_keys(role.observation.nest(values)), "mask": mask, "agent": agent}


def _paths(tree: Tree, keys: Keys = ()) -> Iterator[tuple[str, Keys]]:
    """Each leaf's name, and the keys that lead to it."""
    if isinstance(tree, str):
        yield tree, keys
    elif isinstance(tree, ListTree):
        yield tree.count, keys
        if tree.is_stacked:
            yield from ((name, (*inner, None)) for name, inner in _paths(tree.item, keys))
        else:
            yield from _paths(tree.item, (*keys, None))
    elif tree is not None:
        for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from _paths(child, (*keys, key))


def _label(root: str, keys: Keys) -> str:
    return root + "".join("[i]" if key is None else f"[{quoted(key)}]" for key in keys)


def _encodable_path(keys: Keys) -> list[str | int | None]:
    return [encodable(key) if isinstance(key, str) else key for key in keys]


def _encodable_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {encodable(str(key)): _encodable_keys(part) for key, part in value.items()}
    return list(map(_encodable_keys, value)) if isinstance(value, tuple | np.ndarray) else value
