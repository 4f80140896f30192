"""Random nested Gymnasium spaces."""

from collections import OrderedDict

import numpy as np
from gymnasium import spaces
from hypothesis import strategies as st

shapes = st.lists(st.integers(1, 3), max_size=3).map(tuple)


@st.composite
def boxes(draw):
    dtype = draw(st.sampled_from([np.float32, np.float64, np.int32, np.int64, np.uint8]))
    low = draw(st.integers(0 if dtype is np.uint8 else -50, 50))
    high = low + draw(st.sampled_from([1, 5, 200]))
    if np.dtype(dtype).kind == "f":
        low, high = draw(st.sampled_from([(low, high), (low, np.inf), (-np.inf, high), (-np.inf, np.inf)]))
    return spaces.Box(low, high, draw(shapes), dtype)


@st.composite
def multi_discretes(draw):
    rng, shape = np.random.default_rng(draw(st.integers(0, 99))), draw(shapes.filter(bool))
    return spaces.MultiDiscrete(rng.integers(1, 5, shape), start=rng.integers(-2, 3, shape))


leaves = st.one_of(
    boxes(),
    st.builds(spaces.Discrete, st.integers(1, 6), start=st.integers(-3, 3)),
    multi_discretes(),
    shapes.filter(bool).map(spaces.MultiBinary),
)
nested_spaces = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3).map(spaces.Tuple)
        | st.dictionaries(st.text("ab/. ", min_size=1, max_size=3), inner, min_size=1, max_size=3).map(
            lambda parts: spaces.Dict(OrderedDict(parts))
        )
    ),
    max_leaves=5,
)


UNREADABLE = spaces.Graph(spaces.Discrete(2), None)
