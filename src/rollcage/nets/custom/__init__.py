"""A custom encoder. `capture` turns its code into a `StoredGraph`, which is all that anything else sees."""
