"""A policy as one GDScript file: a plain class, or a node that drives the agents of a Godot RL Agents scene."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rollcage.envs.godot.launch import find_engine
from rollcage.envs.godot.spaces import is_image
from rollcage.errors import InputError, RunError
from rollcage.export.source.file import LanguageSpeed, execute
from rollcage.export.source.gdscript_layers import looped_layer, unrolled_layer
from rollcage.export.source.nested import NestedFile
from rollcage.export.source.syntax import Syntax, as_base64, commented, fill
from rollcage.export.step import PolicyStep
from rollcage.export.usage import quoted, title
from rollcage.export.verify import Question, Unavailable
from rollcage.spaces.spec import Leaf

_OLDEST_GODOT = (4, 1)  # the first with static variables
_MOST_UNROLLED = 50_000  # weights in a policy; the engine takes long to compile more
_PROJECT = "config_version=5\n[debug]\nfile_logging/enable_file_logging.pc=false\n"
# The typed ones, such as `absf`, are quicker than those that take any Variant.
_TYPED = {"abs": "absf", "floor": "floorf", "maximum": "maxf", "minimum": "minf", "sign": "signf"}
_PLAIN = ("cos", "exp", "log", "sqrt", "tanh")
SYNTAX = Syntax(
    indent="\t",
    loop="for {counter} in {count}:",
    end_of_loop="",
    assign="{target} = {value}",
    dense="_{layer.name}({y}, {y_at}, {x}, {x_at})",
    where="{then} if {condition} else {otherwise}",
    as_integer="int({})",
    functions=_TYPED | {name: name for name in _PLAIN} | {"rint": "_rint", "trunc": "_trunc"},
    infinity="INF",
    nan="NAN",
    arrays={"memory": "memory", "scratch": "_{name}", "constant": "_{name}"},
)


class GDScriptClass(NestedFile):
    """One object of it plays one agent."""

    speed = LanguageSpeed(multiplication=4e-9, assignment=60e-9)
    _policy_class = 'load("res://policy.gd")'

    def write(self) -> str:
        return fill(
            "policy.gd", policy=self._members(), search_usage=self.search_part("search_usage.gd"), **self._frame()
        )

    def action_leaf(self, leaf: Leaf, start: int) -> str:
        kind = {"f": "float", "b": "bool"}.get(leaf.dtype.kind, "int")
        if leaf.shape:
            return f"_nest({start}, {list(leaf.shape)}, TYPE_{kind.upper()})"
        return f"{kind}(_action[{start}])"

    def find_runtime(self) -> None:
        try:
            self._engine = find_engine(4)
            printed = execute(self._engine, "--version")
        except (InputError, Unavailable):  # Godot 3 reports a failure after printing its version
            raise Unavailable("neither $GODOT nor the PATH has a Godot 4 that starts") from None
        version = re.search(r"^(\d+)\.(\d+)(\.\d+)?", printed, re.MULTILINE)
        if version is None or (int(version[1]), int(version[2])) < _OLDEST_GODOT:
            raise Unavailable(f"{self._engine} isn't Godot 4.1 or later")
        self.name = f"Godot {version[0]}"

    def run(self, folder: Path, questions: list[Question]) -> str:
        self.write_questions(folder, questions)
        (folder / "policy.gd").write_bytes(self.data)
        (folder / "check.gd").write_text(fill("check.gd", policy_class=self._policy_class), "ascii")
        (folder / "project.godot").write_text(_PROJECT, "ascii")
        # Without --quit, an engine whose script has failed would idle for ever.
        printed = execute(self._engine, "--headless", "--path", folder, "--script", "check.gd", "--quit")
        if "SCRIPT ERROR" in printed:  # it carries on after one, and exits with 0
            raise RunError(printed)
        return printed

    @property
    def _is_unrolled(self) -> bool:
        return sum(layer.values.size for layer in self.program.layers) <= _MOST_UNROLLED

    def _frame(self) -> dict[str, str]:
        """What goes above and below the class."""
        stored = [] if self._is_unrolled else self.program.layers
        return {
            "title": title(self.step),
            "file": quoted(f"res://{self.path.name}"),
            "description": commented(self.description(), "#"),
            "weights": "".join(f'\nconst _{each.name.upper()} = """\n{as_base64(each)}\n"""' for each in stored),
        }

    def _members(self) -> str:
        program = self.program
        sections = [_table(table.name, table.values) for table in program.tables if table.values is not None]
        if self._is_unrolled:
            sections += map(unrolled_layer, program.layers)
        else:
            tiles = [
                f"static var _{each.name}_tiles := _tiles(_{each.name.upper()}, {each.inputs})"
                for each in program.layers
            ]
            sections += [fill("tiles.gd", tiles="\n".join(tiles)).rstrip(), *map(looped_layer, program.layers)]
        text = fill(
            "members.gd",
            observation=self.observation_table(),
            scratch="\n".join(f"var _{name} := _zeros({size})" for name, size in program.scratch.items()),
            result=f"return {self.action_expression(self.step.role.action.tree, SYNTAX.indent)}",
            statements=SYNTAX.statements(program),
            weights="\n\n\n".join(sections),
            search=self.search_part("search.gd"),
            **self.shared_slots(),
        )
        return text.rstrip()


class GodotNode(GDScriptClass):
    """It stands in for the trainer, and holds the plain class as `Policy`."""

    use = "node"
    _policy_class = 'load("res://policy.gd").Policy'

    def __init__(self, step: PolicyStep, path: Path) -> None:
        if misfits := list(godot_misfits(step)):
            remedy = "Leave out --target godot, for a class that you call from your own code."
            raise InputError("\n  ".join(["This policy can't play a Godot RL Agents scene.", *misfits, remedy]))
        repeat = "" if step.origin.action_repeat else "copy the Sync node's Action Repeat to the new node, and "
        self.instructions = [
            f"Put {quoted(path.name)} in your Godot project.",
            "Add a Node just below the Sync node, and attach the script. It plays whenever no trainer is connected.",
            f"Before you ship, {repeat}delete the Sync node.",
        ]
        super().__init__(step, path)

    def write(self) -> str:
        origin = self.step.origin
        leaves = [leaf for leaf in self.step.role.observation.leaves if leaf.name in self.step.obs_names]
        cameras = [leaf for leaf in leaves if is_image(leaf.name) and leaf.dtype == np.uint8]
        return fill(
            "node.gd",
            steps=commented((f"{number}. {line}" for number, line in enumerate(self.instructions, 1)), "#"),
            action_repeat=origin.action_repeat or 0,
            policy_name=quoted(origin.name if origin.has_siblings else ""),
            cameras="{" + ", ".join(f"{quoted(leaf.name)}: {leaf.size}" for leaf in cameras) + "}",
            policy=self._members(),
            **self._frame(),
        )


def godot_misfits(step: PolicyStep) -> Iterator[str]:
    """Why the plugin's agents can't be the ones that this policy was trained on."""
    for part, space in (("observation", step.role.observation), ("action", step.role.action)):
        if not isinstance(space.tree, dict):
            yield f"Its {part} isn't a dictionary, as an AIController's is."
    if step.takes_mask:
        yield "It needs action masks, and an AIController gives only observations."
    if step.search:
        yield "It searches, for which it needs the game's rules."
    if step.role.agents:
        yield "It needs to be told which agent it plays, and an AIController gives only observations."


def _table(name: str, values: np.ndarray) -> str:
    return f"static var _{name} := Packed{values.dtype.name.capitalize()}Array([\n{SYNTAX.numbers(values)}\n])"
