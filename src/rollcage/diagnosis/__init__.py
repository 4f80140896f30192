"""Why a run isn't learning: the checks that turn measurements into findings, for `check`, `train` and `report`."""
