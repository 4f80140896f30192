"""Spell a program's statements. The languages differ only in a few words, so each is a table of those."""

import base64
import math
import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import resources

import numpy as np

from rollcage.export.source.loops import Assign, Dense, DenseLayer, Element, Elementwise, Expression, Loops, Program

_COUNTERS = "ijklmnpqrstuvw"
_LINE = 116
# Operators that every language writes between their operands, with how tightly each binds.
_INFIX = {
    "less": ("<", 1),
    "equal": ("==", 1),
    "add": ("+", 2),
    "subtract": ("-", 2),
    "multiply": ("*", 3),
    "divide": ("/", 3),
}
_SIGN = 4
_ATOM = 5
_SLOT = re.compile(r"(^[ \t]*)?\{\{(\w+)\}\}(\n?)", re.MULTILINE)


@dataclass(frozen=True)
class Syntax:
    """How one language writes each part of a program. Most fields are format strings."""

    indent: str
    loop: str
    end_of_loop: str  # empty where indentation ends it
    assign: str
    dense: str
    where: str
    as_integer: str
    functions: Mapping[str, str]  # the name of every elementwise operator that has no symbol
    infinity: str
    nan: str
    arrays: Mapping[str, str]  # how a buffer is reached: by its name, or else under "scratch" or "constant"
    float32_suffix: str = ""  # given if the language computes in single precision

    def statements(self, program: Program) -> str:
        return "\n".join(line for statement in program.statements for line in self._statement(statement))

    def number(self, value: float | np.floating) -> str:
        if self.float32_suffix:
            with np.errstate(over="ignore"):
                value = np.float32(value)
        if math.isnan(value):
            return self.nan
        if math.isinf(value):
            return self.infinity if value > 0 else f"-{self.infinity}"
        return str(value) + self.float32_suffix

    def numbers(self, values: np.ndarray) -> str:
        """The indented lines between the brackets of an array."""
        words = list(map(str if values.dtype.kind == "i" else self.number, values.ravel()))
        per_line = _LINE // (max(map(len, words)) + 2)
        rows = (words[start : start + per_line] for start in range(0, len(words), per_line))
        return "\n".join(f"{self.indent}{', '.join(row)}," for row in rows)

    def _statement(self, statement: Assign | Dense) -> list[str]:
        loops = statement.loops
        if isinstance(statement, Assign):
            target = self._expression(statement.target, loops)
            lines = [self.assign.format(target=target, value=self._expression(statement.value, loops))]
        else:
            lines = [self._dense(statement)]
        for counter, count in reversed(list(zip(_COUNTERS, loops.values(), strict=False))):
            lines = [self.loop.format(counter=counter, count=count), *(self.indent + line for line in lines)]
            if self.end_of_loop:
                lines.append(self.end_of_loop)
        return lines

    def _dense(self, statement: Dense) -> str:
        layer = statement.layer
        return self.dense.format(
            y=self._array(statement.target),
            y_at=self._index(statement.target, statement.loops),
            x=self._array(statement.source),
            x_at=self._index(statement.source, statement.loops),
            layer=layer,
            adds=str(layer.adds).lower(),
            activation=self.functions.get(layer.activation or "identity"),
        )

    def _expression(self, value: Expression, loops: Loops, binding: int = 0) -> str:
        """In brackets, if it binds less tightly than its place needs."""
        strength = _ATOM
        if isinstance(value, Element):
            text = f"{self._array(value)}[{self._index(value, loops)}]"
        elif isinstance(value, Elementwise):
            text, strength = self._call(value, loops)
        else:
            assert isinstance(value, float)
            text = self.number(value)
            strength = _SIGN
        return f"({text})" if strength < binding else text

    def _call(self, call: Elementwise, loops: Loops) -> tuple[str, int]:
        if call.function in _INFIX:
            symbol, strength = _INFIX[call.function]
            left = self._expression(call.operands[0], loops, strength)
            right = self._expression(call.operands[1], loops, strength + 1)
            return f"{left} {symbol} {right}", strength
        if call.function == "negative":
            return f"-{self._expression(call.operands[0], loops, _ATOM)}", _SIGN
        if call.function == "where":
            condition, then, otherwise = (self._expression(operand, loops, 1) for operand in call.operands)
            return self.where.format(condition=condition, then=then, otherwise=otherwise), 0
        operands = ", ".join(self._expression(operand, loops) for operand in call.operands)
        return f"{self.functions[call.function]}({operands})", _ATOM

    def _array(self, element: Element) -> str:
        name = element.buffer.name
        kind = "scratch" if element.buffer.values is None else "constant"
        return self.arrays.get(name, self.arrays[kind]).format(name=name)

    def _index(self, element: Element, loops: Loops) -> str:
        terms = [str(element.start)] if element.start else []
        for counter, axis in zip(_COUNTERS, loops, strict=False):
            if stride := element.strides[axis]:
                sign = "-" if stride < 0 else ""
                terms.append(sign + (counter if abs(stride) == 1 else f"{abs(stride)} * {counter}"))
        if element.lookup:
            offset = self._expression(element.lookup, loops)
            terms.append(self.as_integer.format(offset) if element.lookup.buffer.values is None else offset)
        return " + ".join(terms).replace("+ -", "- ") or "0"


def fill(template: str, **values: object) -> str:
    """One of the files in `templates/`, with each `{{slot}}` filled. What is put in is never read for slots.

    A slot that begins a line passes its indentation on to every line of its value, and vanishes if that is empty.
    """

    def replace(slot: re.Match[str]) -> str:
        indent, name, ending = slot.groups()
        text = str(values[name])
        if indent is None:
            return text + ending
        return textwrap.indent(text, indent) + ending if text else ""

    return _SLOT.sub(replace, resources.files(__package__).joinpath("templates", template).read_text("utf-8"))


def commented(lines: Iterable[str], marker: str) -> str:
    return "\n".join(f"{marker} {line}".rstrip() for line in lines)


def as_base64(layer: DenseLayer) -> str:
    """Lines of little-endian float32. They are a third of the size of decimals, and much quicker to load."""
    text = base64.b64encode(layer.values.astype("<f4").tobytes()).decode()
    return "\n".join(text[start : start + _LINE] for start in range(0, len(text), _LINE))
