"""Run the benchmarks: `make bench`, or `make bench CASES="ppo networks"` for some of them.

Each file in `cases/` has a `run()` that yields rows. Both sides of a ratio are measured in the same run.
"""

import importlib
import sys
from pathlib import Path

from harness import machine


def main() -> None:
    known = sorted(path.stem for path in (Path(__file__).parent / "cases").glob("*.py"))
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"There is no case '{unknown.pop()}'. The cases are: {' '.join(known)}.")
    print(f"{machine()}\n\n| Case | Measured | Result | Target |\n|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or known:
        for row in importlib.import_module(f"cases.{name}").run():
            print(row, flush=True)


if __name__ == "__main__":
    main()
