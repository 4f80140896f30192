"""Training and resuming."""

import os

# Set as soon as training is imported, because a game in this process may start JAX before a learner does.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # the game may want the GPU too
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
