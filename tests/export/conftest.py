import pytest
from export.rig import csharp, godot, program

NEEDS = {".h": lambda: program("cc"), ".mjs": lambda: program("node"), ".gd": godot, ".cs": csharp}


@pytest.fixture(params=[".h", ".mjs", *(pytest.param(each, marks=pytest.mark.slow) for each in (".gd", ".cs"))])
def suffix(request):
    NEEDS[request.param]()
    return request.param


@pytest.fixture(params=[".mjs", pytest.param(".gd", marks=pytest.mark.slow)])
def nested_suffix(request):
    NEEDS[request.param]()
    return request.param
