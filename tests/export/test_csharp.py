"""What only the C# export promises. Its actions and its search are tested beside those of the other languages."""

import shutil
from pathlib import Path

import pytest
from export.rig import MIXED, THREE, box, csharp, export_and_run, ordered, output, pixels, run_csharp, saved_run
from opponents.conftest import nim  # noqa: F401

import rollcage

pytestmark = pytest.mark.slow

CALLS = """using System;
class Program {
    static void Try(Action call) { try { call(); } catch (ArgumentException e) { Console.WriteLine(e.Message); } }
    static void Main() {
        var policy = new Rollcage.Policy { Level = 0.5f };
        float[] obs = new float[3], action = new float[1];
        bool[] legal = { false, true, false };
        Try(() => policy.Act(obs, action, legal));
        policy.Agent = 1;
        Try(() => policy.Act(obs, action));
        Try(() => policy.Act(new float[2], action, legal));
        Try(() => policy.Act(new[] { 0, float.NaN, 0 }, action, legal));
        Try(() => policy.Act(obs, action, new bool[3]));
        Try(() => policy.Level = 2);
        policy.Act(obs, action, legal, false);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; i++) policy.Act(obs, action, legal, false);
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine($"{action[0]} with {allocated} bytes");
    }
}"""


def test_a_wrong_call_is_explained_and_a_right_one_allocates_nothing(tmp_path):
    csharp()
    run = saved_run(tmp_path, box(3), THREE, masked=True, agents=("red", "blue"), net={"memory": "lstm"})
    said = run_csharp(export_and_run(run, ".cs").parent, CALLS).splitlines()
    expected = ["Set Agent", "trained with masks", "3 numbers", "NaN", "allows no option", "from 0", "1 with 0 bytes"]
    assert [words in line for words, line in zip(expected, said, strict=True)] == [True] * 7


def test_several_compile_together_as_csharp_9_on_net_standard_with_no_warning(nim, tmp_path):  # noqa: F811
    mono = shutil.which("mono") or pytest.skip("needs Mono")
    library = Path(mono).resolve().parents[1] / "lib" / "mono" / "4.5"
    eye = saved_run(tmp_path / "run", ordered(eye=pixels(50, 70)), MIXED, net={"image_size": 40, "features": 4})
    files = [rollcage.export_policy(eye, tmp_path / name) for name in ("class.cs", "2 Math.cs")]
    files.append(rollcage.export_policy(nim.path, tmp_path / "Search.cs"))
    # There netstandard.dll, which is of version 2.1, only forwards to mscorlib. Nothing else is referenced.
    references = [f"-r:{library / name}" for name in ("mscorlib.dll", "Facades/netstandard.dll")]
    strict = ["-langversion:9", "-warn:9999", "-warnaserror", "-nostdlib", "-noconfig", "-checked", "-t:library"]
    output(tmp_path, mono, library / "csc.exe", *strict, *references, *files)
    assert "class ClassPolicy" in files[0].read_text()
