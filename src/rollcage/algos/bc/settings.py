"""Cloning's traits. Its section is in `settings/cloning.py`, because every algorithm reads a part of that."""

from rollcage.settings.traits import AlgorithmTraits

TRAITS = AlgorithmTraits(reads=("net", "data"), fixed=("net.", "seed", "bc.validation"), ignores=(), plays=False)
