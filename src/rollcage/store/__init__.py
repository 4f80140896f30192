"""What a run keeps on disk. Nothing is overwritten in place, nothing is pickled, and every format has a version."""
