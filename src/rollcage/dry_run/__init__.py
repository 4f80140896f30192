"""`rollcage check`: all that a run does before it compiles, with diagnosis and a forecast in place of training."""
