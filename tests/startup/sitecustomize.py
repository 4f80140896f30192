"""Each Python that a quick test starts runs this first, by way of conftest.py."""

import gc

gc.set_threshold(50_000, 10, 100)  # or collecting takes a quarter of the time that imports do
