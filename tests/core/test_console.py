import io
import sys

from rollcage.console.messages import Console
from rollcage.console.progress import Progress
from rollcage.console.tables import table


def test_a_table_lines_up_wide_letters_and_cells_of_several_lines():
    rows = [["", "mean", "note"], ["猫", "1.5", "[bold]one\n  two"], ["mouse", "-120.5", ""]]
    assert table(rows, right=[1]).splitlines() == [
        "         mean  note",
        "猫        1.5  [bold]one",
        "                 two",
        "mouse  -120.5",
    ]


def test_a_long_cell_is_kept_whole():
    assert table([["a", "word " * 99 + "end"]]) == "a  " + "word " * 99 + "end"


def test_a_terminal_gets_a_bar_with_the_facts_beside_it(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    with Progress(Console()) as progress:
        progress.show(1000, 2000, ["return [9]"])
    assert "━" * 15 in terminal.getvalue() and "━" * 16 not in terminal.getvalue()
    assert " 50%  1,000 steps  return [9]" in terminal.getvalue()
