"""Rewards and conditions as a game's file writes them, such as `gain(score) - 5 * loss(lives)` or `lives == 0`.

They are never run as Python. NaN stands for a value that is unknown, and spreads to whatever depends on it.
"""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from rollcage.errors import Mismatch, brief

_LONGEST = 500  # characters, which bounds the nesting too
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a / b if b else math.nan,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, tuple[Callable[..., float], int]] = {"min": (min, 2), "max": (max, 2), "abs": (abs, 1)}
_OF_A_CHANGE: dict[str, Callable[[float], float]] = {
    "change": lambda change: change,
    "gain": lambda change: max(change, 0.0),
    "loss": lambda change: max(-change, 0.0),
}
_ALLOWED = "Use readings, numbers, + - * /, comparisons, and, or, not, min, max, abs, change, gain and loss"

Values = Mapping[str, Any]


class Formula:
    """Raises ValueError for text that isn't one."""

    def __init__(self, text: str) -> None:
        if len(text) > _LONGEST:
            raise ValueError(f"it is longer than {_LONGEST} characters. Use a function")
        try:
            self._tree = ast.parse(" ".join(text.lower().split()), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise ValueError(f"it isn't a formula. {_ALLOWED}; or name a function as file.py:name") from None
        self.text = text
        self.names: set[str] = set()
        self._check(self._tree)

    def holds(self, values: Values, changes: Values) -> bool:
        """False where that is unknown."""
        return abs(_value(self._tree, values, changes)) > 0

    def pays(self, values: Values, changes: Values) -> float:
        """A term that is unknown pays nothing, and the others still do."""
        return _sum_of_known(self._tree, values, changes)

    def _check(self, node: ast.expr) -> None:
        parts: list[ast.expr] = []
        match node:
            case ast.Name(name):
                self.names.add(name)
            case ast.Constant(int() | float() as number) if abs(number) < 1e30:
                pass
            case ast.Call(ast.Name(name), [ast.Name() as reading], []) if name in _OF_A_CHANGE:
                parts = [reading]
            case ast.Call(ast.Name(name), arguments, []) if (
                name in _FUNCTIONS and len(arguments) == _FUNCTIONS[name][1]
            ):
                parts = arguments
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
                parts = [left, right]
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                parts = [operand]
            case ast.BoolOp(_, operands):
                parts = operands
            case _:
                raise ValueError(f"a formula can't hold {brief(ast.unparse(node))}. {_ALLOWED}")
        for part in parts:
            self._check(part)


def _sum_of_known(node: ast.expr, values: Values, changes: Values) -> float:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return _OPERATORS[type(node.op)](*(_sum_of_known(side, values, changes) for side in (node.left, node.right)))
    value = _value(node, values, changes)
    return 0.0 if math.isnan(value) else value


def _value(node: ast.expr, values: Values, changes: Values) -> float:
    def applied(function: Callable[..., Any], *parts: ast.expr) -> float:
        operands = [_value(part, values, changes) for part in parts]
        return math.nan if any(map(math.isnan, operands)) else float(function(*operands))

    match node:
        case ast.Name(name) if isinstance(values[name], float):
            return values[name]
        case ast.Name(name):
            raise Mismatch(f"A formula names '{name}', which is an array.", "Give the one number a reading of its own.")
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Call(ast.Name(name), [ast.Name(reading)]) if name in _OF_A_CHANGE:
            return _OF_A_CHANGE[name](changes[reading])
        case ast.Call(ast.Name(name), arguments):
            return applied(_FUNCTIONS[name][0], *arguments)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return applied(_OPERATORS[type(op)], left, right)
        case ast.UnaryOp(op, operand):
            return applied(_OPERATORS[type(op)], operand)
    assert isinstance(node, ast.BoolOp)
    settling = float(isinstance(node.op, ast.Or))  # one such operand settles it, whatever the others are
    truths = [applied(bool, part) for part in node.values]
    return settling if settling in truths else math.nan if any(map(math.isnan, truths)) else 1 - settling
