"""The table of export formats, from which every message and help text lists them. It imports none of them."""

import pkgutil
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rollcage.errors import InputError, import_extra, suggestion

if TYPE_CHECKING:
    from rollcage.export.verify import PolicyFile

GENERIC = "generic"


class Format(NamedTuple):
    """One kind of file that a policy can be written as."""

    name: str
    suffixes: tuple[str, ...]  # messages give the first
    writer: str  # its `PolicyFile`, in this package
    target: str = GENERIC
    is_quick: bool = False  # advised where a decision takes too long
    extra: tuple[str, ...] = ()  # the modules that it needs, of which the first names the extra that installs them

    def file_class(self) -> type["PolicyFile"]:
        for module in self.extra:
            import_extra(module, self.extra[0])
        return pkgutil.resolve_name(f"{__package__}.{self.writer}")


_ONNX = ("onnx", "onnxruntime")
FORMATS = (
    Format("GDScript", (".gd",), "source.gdscript:GDScriptClass"),
    Format("JavaScript", (".mjs", ".js"), "source.javascript:JavaScriptModule"),
    Format("C", (".h",), "source.c:CHeader", is_quick=True),
    Format("C#", (".cs",), "source.csharp:CSharpClass"),
    Format("ONNX", (".onnx",), "onnx_generic:GenericModel", is_quick=True, extra=_ONNX),
    Format("JavaScript", (".js",), "source.javascript:JavaScriptScript", target="script"),
    Format("GDScript", (".gd",), "source.gdscript:GodotNode", target="godot"),
    Format("ONNX", (".onnx",), "onnx_godot:GodotModel", target="godot", extra=_ONNX),
    Format("ONNX", (".onnx",), "onnx_unity:UnityModel", target="unity", extra=_ONNX),
)
# What each is for.
TARGETS = {
    GENERIC: "any program",
    "script": "a page that is opened as a file, which can't import a module",
    "godot": "a project on the Godot RL Agents plugin",
    "unity": "the Behavior Parameters of Unity ML-Agents",
}


def find_format(path: Path, target: str) -> Format:
    if target not in TARGETS:
        raise InputError(f"There is no target '{target}'.{suggestion(target, TARGETS)}\n  Use {either(TARGETS)}.")
    suffix = path.suffix.lower()
    by_target = {each.target: each for each in FORMATS if suffix in each.suffixes}
    if not by_target or path.is_dir():
        raise InputError(f"Can't export to {path}.\n  Name a file that ends in {suffixes_of(GENERIC)}.")
    if target not in by_target:
        remedy = f"Name a file that ends in {suffixes_of(target)}, or set the target to {either(by_target)}."
        raise InputError(f"The target '{target}' has no {suffix} form.\n  {remedy}")
    return by_target[target]


def suffixes_of(target: str) -> str:
    """Such as ".gd for GDScript or .onnx for ONNX"."""
    return either(f"{each.suffixes[0]} for {each.name}" for each in FORMATS if each.target == target)


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
