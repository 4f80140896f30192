"""Tables as plain text."""

import io
from collections.abc import Collection, Sequence

_WIDTH = 1_000_000  # so that no cell is wrapped or cut


def table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    """The rows, lined up in columns. Those numbered in `right` are aligned to the right, as numbers are."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    for column in range(max(map(len, rows), default=0)):
        grid.add_column(justify="right" if column in right else "left")
    for row in rows:
        grid.add_row(*map(Text, row))
    text = io.StringIO()
    Console(file=text, width=_WIDTH, color_system=None, force_terminal=False, force_jupyter=False).print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
