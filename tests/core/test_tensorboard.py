import sys

import numpy as np
import pytest
from PIL import Image
from tensorboardX.proto.event_pb2 import Event, SessionLog
from tensorboardX.proto.summary_pb2 import Summary
from tensorboardX.record_writer import RecordWriter

from rollcage.runs.metrics import MetricsLog
from rollcage.runs.tensorboard import TensorBoardLog


def records(run):
    for path in sorted((run / "tensorboard").iterdir()):
        data = path.read_bytes()
        while data:
            size = int.from_bytes(data[:8], "little")
            yield data[12 : 12 + size]
            data = data[16 + size :]


def events(run):
    return map(Event.FromString, records(run))


def curve(run):
    """By TensorBoard's rule: every START but a run's first drops the points from its step on."""
    points = []
    has_started = False
    for event in events(run):
        if event.session_log.status == SessionLog.START:
            if has_started:
                points = [(step, value) for step, value in points if step < event.step]
            has_started = True
        points += [(event.step, value.simple_value) for value in event.summary.value]
    return points


def log(run, start, steps, value):
    board = TensorBoardLog(run, start)
    for step in steps:
        board.scalars(step, {"mean_return": value})
    board.close()


def test_every_resume_hides_what_came_after_its_checkpoint(tmp_path):
    log(tmp_path, 0, [10, 20, 30], 1)
    log(tmp_path, 10, [25, 35], 2)
    assert curve(tmp_path) == [(10, 1), (25, 2), (35, 2)]
    log(tmp_path, 25, [30], 3)
    assert curve(tmp_path) == [(10, 1), (25, 2), (30, 3)]


def test_starting_again_hides_everything(tmp_path):
    log(tmp_path, 0, [10, 20], 1)
    log(tmp_path, 0, [15], 2)
    assert curve(tmp_path) == [(15, 2)]


def test_a_run_that_was_begun_without_a_start_event_resumes_cleanly(tmp_path):
    (tmp_path / "tensorboard").mkdir()
    writer = RecordWriter(str(tmp_path / "tensorboard" / "events.out.tfevents.1000000000.000000.1"))
    for step in (10, 20):
        summary = Summary(value=[Summary.Value(tag="mean_return", simple_value=1)])
        writer.write(Event(step=step, summary=summary).SerializeToString())
    writer.close()
    log(tmp_path, 10, [15], 2)
    assert curve(tmp_path) == [(10, 1), (15, 2)]


def test_records_are_framed_as_tensorboardx_frames_them_and_are_there_before_closing(tmp_path):
    board = TensorBoardLog(tmp_path, 0)
    board.scalars(10, {"mean_return": 1})
    writer = RecordWriter(str(tmp_path / "theirs"))
    for record in records(tmp_path):
        writer.write(record)
    writer.close()
    [ours] = (tmp_path / "tensorboard").iterdir()
    assert ours.read_bytes() == (tmp_path / "theirs").read_bytes() and curve(tmp_path) == [(10, 1)]
    board.close()


def test_a_zero_is_a_value_too(tmp_path):
    log(tmp_path, 0, [10], 0)
    [value] = [value for event in events(tmp_path) for value in event.summary.value]
    assert value.WhichOneof("value") == "simple_value"


def test_a_picture_goes_to_a_file_and_to_tensorboard(tmp_path):
    pixels = np.arange(18, dtype=np.uint8).reshape(2, 3, 3)
    metrics = MetricsLog(tmp_path, 0)
    metrics.write_picture(7, "map", pixels)
    metrics.close()
    file = tmp_path / "pictures" / "map-0000000007.png"
    [image] = [value.image for event in events(tmp_path) for value in event.summary.value]
    assert (image.height, image.width, image.encoded_image_string) == (2, 3, file.read_bytes())
    with Image.open(file) as picture:
        np.testing.assert_equal(np.asarray(picture), pixels)


def test_tags_that_are_not_utf8_are_escaped(tmp_path):
    board = TensorBoardLog(tmp_path, 0)
    board.scalars(1, {"caf\udce9": 1, "café": 2})
    board.image(1, "map\udce9", b"", 2, 2)
    board.close()
    tags = [value.tag for event in events(tmp_path) for value in event.summary.value]
    assert tags == [r"caf\udce9", "café", r"map\udce9"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS allows no such name")
def test_the_folder_may_have_a_name_that_is_not_utf8(tmp_path):
    run = tmp_path / "caf\udce9"
    run.mkdir()
    log(run, 0, [10], 1)
    assert curve(run) == [(10, 1)]
