"""What a run writes, and what a report holds, stay bounded however long a game misbehaves."""

import json

from helpers import lines
from report.rig import made_up

from rollcage.envs.faults import Fault
from rollcage.report.history import read_history
from rollcage.runs import events
from rollcage.runs.events import EventLog
from rollcage.runs.metrics import MOST_NAMES, MetricsLog


def report_with_new_keys(number):
    return {"steps": number} | {f"info/level_{number}_{each}": 1.0 for each in range(300)}


def test_changing_info_keys_stop_at_a_limit_over_resumes_and_crowd_out_nothing(tmp_path, capsys):
    for start in (0, 3):
        log = MetricsLog(tmp_path, start)
        for number in range(start + 1, start + 4):
            written = log.write(report_with_new_keys(number) | {"info/level_1_0": 2.0, f"eval/at_{number}": 3.0})
        log.close()
    assert written == lines(tmp_path / "metrics.jsonl")[-1] == {"steps": 6, "info/level_1_0": 2.0, "eval/at_6": 3.0}
    names = {name for line in lines(tmp_path / "metrics.jsonl") for name in line}
    assert sum(name.startswith("info/") for name in names) == MOST_NAMES
    assert capsys.readouterr().err.count("new names aren't reported") == 1


def test_a_report_holds_only_the_values_that_were_written_and_any_that_are_asked_for(tmp_path):
    made_up(tmp_path)
    reports = [report_with_new_keys(number) for number in range(1, 21)]
    (tmp_path / "metrics.jsonl").write_text("".join(json.dumps(each) + "\n" for each in reports))
    history = read_history(tmp_path, "run", wanted=["info/level_20_7"])
    assert sum(len(column.values) for column in history.columns.values()) == 20 + MOST_NAMES + 1
    assert [axis.tolist() for axis in history.curve("info/level_20_7")] == [[20], [1]]


def test_a_full_file_of_events_takes_ever_fewer_faults_and_they_are_still_counted(tmp_path, monkeypatch):
    made_up(tmp_path, columns={"faults": 100})
    monkeypatch.setattr(events, "MOST_BYTES", 1)
    said = []
    log = EventLog(tmp_path / "events.jsonl", say=said.append)
    for number in range(100):
        log.fault(Fault(0, "exception", f"It fell {number}"), "Maze")
    for stage in range(3):
        log.event("stage", stage=stage)
    written = [each.get("message") or each["stage"] for each in lines(tmp_path / "events.jsonl")]
    assert written == [*(f"It fell {number}" for number in (0, 1, 2, 4, 8, 16, 32, 64)), 0, 1, 2]
    assert sum("ever fewer repeats" in text for text in said) == 1
    assert read_history(tmp_path, "run").faults == 100


def test_endless_warnings_of_one_kind_stop_and_leave_room_for_another(tmp_path):
    said = []
    log = EventLog(tmp_path / "events.jsonl", say=said.append)
    for number in range(2000):
        log.warn(f"Key '{chr(0x4E00 + number)}' is odd in copy {number}.")
    log.warn("The disk is nearly full.")
    assert len(said) == len(lines(tmp_path / "events.jsonl")) == 21
    assert said[-2].endswith("More like this are left out.") and "disk" in said[-1]
