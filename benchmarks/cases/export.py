"""One decision of an exported 64×64 policy, from the observation to a sampled action. Needs cc, node and Godot 4."""

import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnxruntime
from harness import HERE, Row

import rollcage
from rollcage.export.policy import load_step
from rollcage.export.source.c import CHeader
from rollcage.export.source.file import SourceFile
from rollcage.export.source.gdscript import GDScriptClass
from rollcage.export.source.javascript import JavaScriptModule
from rollcage.export.verify import invent_questions

TURNS = 20


class PlainLoops(GDScriptClass):
    """The same layers as anyone would first write them, with no checks, normaliser or sampling."""

    def write(self) -> str:
        return (HERE / "plain_loops.gd").read_text()


def source_seconds(file: SourceFile) -> float:
    file.find_runtime()
    file.play(invent_questions(file.step, 1, can_override=False, rng=np.random.default_rng(0)))
    return file.seconds


def onnx_seconds(file: Path) -> float:
    """The quickest way to call it: greedy, on one thread, with its input already an array."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options)
    inputs = {"obs": np.ones((1, 4), np.float32)}
    calls, seconds = timeit.Timer(lambda: session.run(["action"], inputs)).autorange()
    return seconds / calls


def quickest(*measures: Callable[[], float]) -> list[float]:
    """Each side's best turn. A turn is so short that a busy host can double it, so medians would compare luck."""
    turns = [[measure() for measure in measures] for _ in range(TURNS)]
    return [min(side) for side in zip(*turns, strict=True)]


def row(case: str, ours: float, theirs: float, at_least: float) -> Row:
    return Row(case, f"{ours * 1e6:.1f} against {theirs * 1e6:.1f} µs", theirs / ours, at_least=at_least)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        trained = rollcage.train("CartPole-v1", steps=2000, out=folder, workers=0, net={"hidden": [64, 64]}, quiet=True)
        step = load_step(trained)
        model = rollcage.export_policy(trained, Path(folder, "policy.onnx"), deterministic=True)
        gdscript, plain, c, javascript, onnx = quickest(
            lambda: source_seconds(GDScriptClass(step, Path("policy.gd"))),
            lambda: source_seconds(PlainLoops(step, Path("policy.gd"))),
            lambda: source_seconds(CHeader(step, Path("policy.h"))),
            lambda: source_seconds(JavaScriptModule(step, Path("policy.mjs"))),
            lambda: onnx_seconds(model),
        )
    yield row("GDScript, against plain loops over packed arrays", gdscript, plain, at_least=8)
    yield row("C, against ONNX Runtime's Python call", c, onnx, at_least=1)
    yield row("JavaScript, against ONNX Runtime's Python call", javascript, onnx, at_least=1)
