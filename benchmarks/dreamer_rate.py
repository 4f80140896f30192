"""Print when Dreamer's first update ended, by the wall clock, and then its updates per second in a real run."""

import json
import sys
import tempfile
import time

import rollcage


class Timed(rollcage.Callback):
    def __init__(self, seconds: float) -> None:
        self.seconds, self.marks = seconds, list[tuple[float, float]]()

    def on_update(self, run: rollcage.Control, metrics: dict[str, float]) -> None:
        if updates := metrics.get("dreamer/updates"):
            self.marks.append((time.time(), updates))
            if self.marks[-1][0] - self.marks[0][0] >= self.seconds:
                run.stop()


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    timed = Timed(request["seconds"])
    with tempfile.TemporaryDirectory() as folder:
        rollcage.train(request["env"], "dreamer", 10**9, folder, callbacks=[timed], quiet=True, **request["settings"])
    (began, first), (ended, last) = timed.marks[0], timed.marks[-1]
    print(began, (last - first) / (ended - began) if last > first else 0)
