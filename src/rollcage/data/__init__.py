"""Experience, in memory and on disk: chunks, replay, recorded episodes and demonstrations."""
