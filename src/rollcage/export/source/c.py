"""A policy as one C99 header, which is also C++."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from rollcage.export.source.file import LanguageSpeed, execute
from rollcage.export.source.flat import LIST_TOO_LONG, NEEDS_MASK, FlatFile, words_in
from rollcage.export.source.search import recorded_moves, search_slots
from rollcage.export.source.syntax import Syntax, commented, fill
from rollcage.export.usage import quoted, title
from rollcage.export.verify import Question, Unavailable

_COMPILERS = ("cc", "gcc", "clang")
_FROM_MATH = ("cos", "exp", "floor", "log", "rint", "sqrt", "tanh", "trunc")
_OUR_OWN = ("maximum", "minimum", "sign", "relu", "identity")
SYNTAX = Syntax(
    indent="    ",
    loop="for (int {counter} = 0; {counter} < {count}; {counter}++) {{",
    end_of_loop="}",
    assign="{target} = {value};",
    dense=(
        "policy_dense(&{y}[{y_at}], &{x}[{x_at}], "
        "policy_{layer.name}, {layer.inputs}, {layer.outputs}, {adds}, {activation});"
    ),
    where="{condition} ? {then} : {otherwise}",
    as_integer="(int){}",
    functions={"abs": "fabsf"}
    | {name: f"{name}f" for name in _FROM_MATH}
    | {name: f"policy_{name}" for name in _OUR_OWN},
    infinity="INFINITY",
    nan="NAN",
    arrays={"obs": "obs", "action": "action", "scratch": "state->{name}", "constant": "policy_{name}"},
    float32_suffix="f",
)


class CHeader(FlatFile):
    """Every name in it begins with the file's stem, so that one game can include several."""

    speed = LanguageSpeed(multiplication=0.25e-9, assignment=4e-9)

    @cached_property
    def prefix(self) -> str:
        name = _as_name(self.path.stem)
        return name if name[:1].isalpha() else f"policy_{name}".rstrip("_")

    def write(self) -> str:
        program = self.program
        syntax = self._syntax()
        description = list(self.description(f"{self.prefix}_set_text"))
        if self.step.role.agents:
            description.append(
                f"Its agents see the same, so after each reset say which this is, with {self.prefix}_set_agent:"
            )
            description += [f"  {constant} for {quoted(name)}" for name, constant in self._agent_constants.items()]
        return fill(
            "policy.h",
            title=title(self.step),
            description=commented(description, "//"),
            name=self.prefix,
            NAME=self.prefix.upper(),
            deterministic=int(self.step.is_greedy),
            example_mask="mask" if self.step.takes_mask else "NULL",
            agents=self._agents(),
            action_names=self._action_names(),
            text=fill("text.h", name=self.prefix) if self.step.role.observation.has_text else "",
            evaluation=f"float evaluation[{self.evaluation.size}];" if self.step.search else "",
            search_usage=self._search_part("search_usage.h"),
            search=self._search_part("search.h"),
            refusals="\n".join(_refusal(*each) for each in self._requirements()),
            scratch="\n".join(f"float {name}[{size}];" for name, size in program.scratch.items()),
            constants="\n\n".join(self._constant(name, values) for name, values in self.constants().items()),
            statements=syntax.statements(program),
            **self.sizes(),
        )

    def find_runtime(self) -> None:
        compiler = next(filter(None, map(shutil.which, _COMPILERS)), None)
        if compiler is None:
            raise Unavailable(f"none of {', '.join(_COMPILERS)} is on the PATH")
        self._compiler = compiler
        # macOS has a `cc` even where no compiler is installed.
        with tempfile.TemporaryDirectory(prefix="rollcage-", ignore_cleanup_errors=True) as folder:
            self._build_and_run(Path(folder), "#include <math.h>\nint main(void) { return 0; }\n")
        self.name = f"a build by {Path(compiler).stem}"

    def run(self, folder: Path, questions: list[Question]) -> str:
        (folder / "policy.h").write_bytes(self.data)
        main = fill(
            "check.c",
            name=self.prefix,
            NAME=self.prefix.upper(),
            set_agent=f"{self.prefix}_set_agent(&agent, (int)question[2]);" if self.step.role.agents else "",
            **self.write_questions(folder, questions),
        )
        return self._build_and_run(folder, main)

    @cached_property
    def _agent_constants(self) -> dict[str, str]:
        """Names that would read the same in C are numbered."""
        words = [_as_name(name) for name in self.step.role.agents]
        if len({word.upper() for word in words}) < len(words):
            words = [f"{word}_{number}" for number, word in enumerate(words)]
        constants = (f"{self.prefix}_agent_{word}".upper() for word in words)
        return dict(zip(self.step.role.agents, constants, strict=True))

    def _agents(self) -> str:
        if not self.step.role.agents:
            return ""
        constants = "\n".join(f"{constant}," for constant in self._agent_constants.values())
        return fill("agents.h", name=self.prefix, NAME=self.prefix.upper(), constants=constants)

    def _action_names(self) -> str:
        if not (names := self.step.origin.action_names):
            return ""
        return fill("names.h", name=self.prefix, names="\n".join(f"{_literal(name)}," for name in names))

    def _search_part(self, template: str) -> str:
        if not self.step.search:
            return ""
        moves = recorded_moves(self.step, self.obs.views, "{{{}}},")
        return fill(template, name=self.prefix, NAME=self.prefix.upper(), moves=moves, **search_slots(self.step))

    def _requirements(self) -> Iterator[tuple[str, str]]:
        """Each condition of a call, and what its assertion says."""
        step = self.step
        if step.takes_mask:
            yield "mask != NULL", NEEDS_MASK
        if agents := step.role.agents:
            is_known = f"state->agent[0] >= 0.0f && state->agent[0] < {len(agents)}.0f"
            yield is_known, f"This policy must be told which agent it plays. Call {self.prefix}_set_agent after reset."
        for place in self.list_counts():
            yield f"obs[{place}] <= {self.prefix.upper()}_MAX_ITEMS", LIST_TOO_LONG

    def _build_and_run(self, folder: Path, main: str) -> str:
        (folder / "check.c").write_text(main, "ascii")
        execute(self._compiler, "-std=c99", "-O2", "check.c", "-lm", "-o", "check.exe", folder=folder)
        return execute(folder / "check.exe", folder=folder)

    def _syntax(self) -> Syntax:
        def prefixed(text: str) -> str:
            return text.replace("policy_", f"{self.prefix}_")

        return replace(
            SYNTAX,
            dense=prefixed(SYNTAX.dense),
            functions={key: prefixed(name) for key, name in SYNTAX.functions.items()},
            arrays={key: prefixed(name) for key, name in SYNTAX.arrays.items()},
        )

    def _constant(self, name: str, values: np.ndarray) -> str:
        kind = "int32_t" if values.dtype.kind == "i" else "float"
        return f"static const {kind} {self.prefix}_{name}[{values.size}] = {{\n{SYNTAX.numbers(values)}\n}};"


def _as_name(text: str) -> str:
    return "_".join(words_in(text))


def _literal(text: str) -> str:
    """UTF-8, with whatever could end it, or begin an escape or a trigraph, in octal."""
    plain = (
        chr(byte) if re.fullmatch(r"[\w ,.:()+-]", chr(byte), re.ASCII) else f"\\{byte:03o}" for byte in text.encode()
    )
    return f'"{"".join(plain)}"'


def _refusal(condition: str, problem: str) -> str:
    """Most callers never look at the result, so it is an assertion too."""
    return f'if (!({condition})) {{\n    assert(!"{problem}");\n    return false;\n}}'
