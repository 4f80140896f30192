"""A policy as one C# class, for Unity, Godot's .NET edition and MonoGame."""

import json
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rollcage.export.source.file import LanguageSpeed, execute
from rollcage.export.source.flat import LIST_TOO_LONG, NEEDS_MASK, FlatFile, words_in
from rollcage.export.source.search import recorded_moves, search_slots
from rollcage.export.source.syntax import Syntax, commented, fill
from rollcage.export.usage import quoted, title
from rollcage.export.verify import Question, Unavailable
from rollcage.spaces.text import MOST_BYTES

_OLDEST_DOTNET = 6
_FROM_MATH = ("abs", "cos", "exp", "floor", "log", "sqrt", "tanh")
_OUR_OWN = ("maximum", "minimum", "sign", "relu")
SYNTAX = Syntax(
    indent="    ",
    loop="for (int {counter} = 0; {counter} < {count}; {counter}++) {{",
    end_of_loop="}",
    assign="{target} = {value};",
    dense=(
        "Dense({y}, {y_at}, {x}, {x_at}, {layer.name}, {layer.inputs}, {layer.outputs}, {adds}, "
        "Activation.{layer.activation});"
    ),
    where="{condition} ? {then} : {otherwise}",
    as_integer="(int){}",
    functions={"rint": "MathF.Round", "trunc": "MathF.Truncate"}
    | {name: f"MathF.{name.capitalize()}" for name in _FROM_MATH}
    | {name: name.capitalize() for name in _OUR_OWN},
    infinity="float.PositiveInfinity",
    nan="float.NaN",
    arrays={"scratch": "{name}", "constant": "{name}"},
    float32_suffix="f",
)


class Toolchain(NamedTuple):
    """The first words of the commands that compile and run a program."""

    name: str
    compiler: list[str]
    runner: str
    runtime_version: str = ""  # which .NET must be told

    def run(self, folder: Path, *sources: str) -> str:
        execute(*self.compiler, "-optimize", "-out:check.exe", *sources, folder=folder)
        framework = {"name": "Microsoft.NETCore.App", "version": self.runtime_version}
        options = {"framework": framework, "configProperties": {"System.Globalization.Invariant": True}}
        (folder / "check.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}), "ascii")
        return execute(self.runner, "check.exe", folder=folder)


class CSharpClass(FlatFile):
    """It is named after the file, so that one game can hold several."""

    speed = LanguageSpeed(multiplication=0.6e-9, assignment=6e-9)

    @cached_property
    def class_name(self) -> str:
        """It ends in Policy, so that it is never that of the game's own agent, or of a keyword."""
        name = "".join(word[0].upper() + word[1:] for word in words_in(self.path.stem)).lstrip("0123456789")
        return f"{name.removesuffix('Policy')}Policy"

    def write(self) -> str:
        step = self.step
        description = list(self.description("SetText"))
        if step.role.agents:
            description.append("Its agents see the same, so set Agent to the one that it plays:")
            description += [f"  {number} for {quoted(name)}" for number, name in enumerate(step.role.agents)]
        scratch = self.program.scratch | ({"evaluation": self.evaluation.size} if step.search else {})
        return fill(
            "Policy.cs",
            title=title(step),
            description=commented(description, "//"),
            name=self.class_name,
            deterministic=str(step.is_greedy).lower(),
            example_mask=", mask" if step.takes_mask else "",
            action_names=", ".join(map(quoted, step.origin.action_names)),
            options=", ".join(map(str, step.codec.counts)),
            refusals="\n".join(f"Require({condition}, {quoted(problem)});" for condition, problem in self._needs()),
            scratch="\n".join(f"readonly float[] {name} = new float[{size}];" for name, size in scratch.items()),
            text=fill("text.cs", most_bytes=MOST_BYTES) if step.role.observation.has_text else "",
            search_usage=self._search_part("search_usage.cs"),
            search=self._search_part("search.cs"),
            statements=SYNTAX.statements(self.program),
            constants="\n\n".join(_constant(name, values) for name, values in self.constants().items()),
            **self.sizes(),
        )

    def find_runtime(self) -> None:
        self._toolchain = find_toolchain()
        self.name = self._toolchain.name

    def run(self, folder: Path, questions: list[Question]) -> str:
        (folder / "Policy.cs").write_bytes(self.data)
        check = fill("check.cs", name=self.class_name, **self.write_questions(folder, questions))
        (folder / "check.cs").write_text(check, "ascii")
        return self._toolchain.run(folder, "Policy.cs", "check.cs")

    def _search_part(self, template: str) -> str:
        if not self.step.search:
            return ""
        moves = recorded_moves(self.step, self.obs.views, "new double[] {{ {} }},")
        return fill(template, name=self.class_name, moves=moves, **search_slots(self.step))

    def _needs(self) -> Iterator[tuple[str, str]]:
        """Each condition of a call, and what its exception says."""
        if self.step.takes_mask:
            yield "legal != null", NEEDS_MASK
        if agents := self.step.role.agents:
            yield f"Agent >= 0 && Agent < {len(agents)}", "This policy must be told which agent it plays. Set Agent."
        for place in self.list_counts():
            yield f"obs[{place}] <= MaxItems", LIST_TOO_LONG


def find_toolchain() -> Toolchain:
    if (dotnet := shutil.which("dotnet")) and (toolchain := _of_dotnet(dotnet)):
        return toolchain
    if (mono := shutil.which("mono")) and (mcs := shutil.which("mcs")):
        return Toolchain("Mono", [mcs], mono)
    raise Unavailable(f"neither the SDK of .NET {_OLDEST_DOTNET} or later, nor Mono, is on the PATH")


def _of_dotnet(dotnet: str) -> Toolchain | None:
    """Its compiler is called directly, since `dotnet build` would start servers and go online."""
    sdks = re.findall(r"(?m)^((\d+)\S*) \[(.+)\]", execute(dotnet, "--list-sdks"))
    runtimes = re.findall(r"(?m)^Microsoft.NETCore.App (\S+) \[(.+)\]", execute(dotnet, "--list-runtimes"))
    if not (sdks and runtimes) or int(sdks[-1][1]) < _OLDEST_DOTNET:
        return None
    sdk, _, sdk_folder = sdks[-1]
    version, folder = runtimes[-1]
    compiler = [dotnet, str(Path(sdk_folder, sdk, "Roslyn", "bincore", "csc.dll")), "-nologo"]
    libraries = (Path(folder, version, f"System.{name}.dll") for name in ("Private.CoreLib", "Runtime", "Console"))
    return Toolchain(f".NET {version}", [*compiler, *(f"-r:{each}" for each in libraries)], dotnet, version)


def _constant(name: str, values: np.ndarray) -> str:
    kind = "int" if values.dtype.kind == "i" else "float"
    return f"static readonly {kind}[] {name} = {{\n{SYNTAX.numbers(values)}\n}};"
