"""A custom encoder. `capture` turns its JAX code into a `StoredGraph`, which is all that anything else sees."""
