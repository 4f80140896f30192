"""A policy as one JavaScript module or classic script, for browsers and Node.js."""

import re
import shutil
from pathlib import Path

import numpy as np

from rollcage.export.source.file import LanguageSpeed, execute
from rollcage.export.source.nested import NestedFile
from rollcage.export.source.page import page_player
from rollcage.export.source.syntax import Syntax, as_base64, commented, fill
from rollcage.export.usage import quoted, title
from rollcage.export.verify import Question, Unavailable
from rollcage.spaces.spec import Leaf

_OLDEST_NODE = 16  # the first with `atob`
_FROM_MATH = ("abs", "cos", "exp", "floor", "log", "sign", "sqrt", "tanh", "trunc")
_OTHERS = {"maximum": "Math.max", "minimum": "Math.min", "rint": "rint", "relu": "relu", "identity": "identity"}
SYNTAX = Syntax(
    indent="  ",
    loop="for (let {counter} = 0; {counter} < {count}; {counter}++) {{",
    end_of_loop="}",
    assign="{target} = {value};",
    dense="dense({y}, {y_at}, {x}, {x_at}, {layer.name}, {layer.inputs}, {layer.outputs}, {adds}, {activation});",
    where="{condition} ? {then} : {otherwise}",
    as_integer="{}",
    functions={name: f"Math.{name}" for name in _FROM_MATH} | _OTHERS,
    infinity="Infinity",
    nan="NaN",
    arrays={"scratch": "{name}", "constant": "{name}"},
)


class JavaScriptModule(NestedFile):
    """It exports the class `Policy` and, if that searches, `Search` and `checkRules`. A web game's has `play`."""

    speed = LanguageSpeed(multiplication=0.7e-9, assignment=8e-9)

    def write(self) -> str:
        program = self.program
        constants = [_table(table.name, table.values) for table in program.tables if table.values is not None]
        constants += [f"const {layer.name} = decode(`\n{as_base64(layer)}\n`);" for layer in program.layers]
        page = page_player(self.step)
        names = ["Policy", *(("Search", "checkRules") if self.step.search else ()), *(("play",) if page else ())]
        return fill(
            "policy.mjs",
            title=title(self.step),
            description=commented(self.description(), "//"),
            observation=self.observation_table(),
            result=f"return {self.action_expression(self.step.role.action.tree, SYNTAX.indent)};",
            scratch="\n".join(f"const {name} = new Float32Array({size});" for name, size in program.scratch.items()),
            statements=SYNTAX.statements(program),
            constants="\n\n".join(constants),
            search_usage=self.search_part("search_usage.mjs"),
            search=self.search_part("search.mjs"),
            **self.shared_slots(),
            page=page,
            **self._frame(f"{{ {', '.join(names)} }}"),
        )

    def _frame(self, names: str) -> dict[str, str]:
        """The slots that say how the public names are reached."""
        loading = f"import {names} from {quoted(f'./{self.path.name}')};"
        return {"loading": f"//     {loading}", "opening": "", "closing": f"export {names};"}

    def action_leaf(self, leaf: Leaf, start: int) -> str:
        is_flag = leaf.dtype.kind == "b"
        if not leaf.shape:
            return f"Boolean(action[{start}])" if is_flag else f"action[{start}]"
        return f"nest({start}, {list(leaf.shape)}, {'Boolean' if is_flag else 'Number'})"

    def action_key(self, key: str | int) -> str:
        """Written plainly, `__proto__` would set the prototype, and a negative number wouldn't parse."""
        return f"[{quoted(key)}]" if key == "__proto__" or isinstance(key, int) else quoted(key)

    def find_runtime(self) -> None:
        node = shutil.which("node")
        if node is None:
            raise Unavailable("node isn't on the PATH")
        version = re.search(r"v((\d+)[\d.]*)", execute(node, "--version"))
        if version is None or int(version[2]) < _OLDEST_NODE:
            raise Unavailable(f"{node} isn't Node.js {_OLDEST_NODE} or later")
        self._node = node
        self.name = f"Node.js {version[1]}"

    def run(self, folder: Path, questions: list[Question]) -> str:
        self.write_questions(folder, questions)
        self._write_as_module(folder / "policy.mjs")
        (folder / "check.mjs").write_text(fill("check.mjs"), "ascii")
        return execute(self._node, "check.mjs", folder=folder)

    def _write_as_module(self, path: Path) -> None:
        path.write_bytes(self.data)


class JavaScriptScript(JavaScriptModule):
    """A classic script. It adds one global, `Rollcage`, where its public names are under its file's stem."""

    def _frame(self, names: str) -> dict[str, str]:
        loading = ["Load it with a <script> tag, and then:", "", f"    const {names} = Rollcage[{self._key}];"]
        opening = f'(globalThis.Rollcage ??= {{}})[{self._key}] = (() => {{\n"use strict";\n'
        return {"loading": commented(loading, "//"), "opening": opening, "closing": f"return {names};\n}})();"}

    def _write_as_module(self, path: Path) -> None:
        path.write_bytes(self.data + f"export const {{ Policy }} = Rollcage[{self._key}];".encode())

    @property
    def _key(self) -> str:
        return quoted(self.path.stem)


def _table(name: str, values: np.ndarray) -> str:
    return f"const {name} = new {values.dtype.name.capitalize()}Array([\n{SYNTAX.numbers(values)}\n]);"
