import pytest
from export.rig import godot, program

NEEDS = {".h": lambda: program("cc"), ".mjs": lambda: program("node"), ".gd": godot}


@pytest.fixture(params=[".h", ".mjs", pytest.param(".gd", marks=pytest.mark.slow)])
def suffix(request):
    NEEDS[request.param]()
    return request.param


@pytest.fixture(params=[".mjs", pytest.param(".gd", marks=pytest.mark.slow)])
def nested_suffix(request):
    NEEDS[request.param]()
    return request.param
