"""The wrappers that a policy was trained through, as text for an exported file."""

import json

from rollcage.export.usage import quoted
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.entries import split_entry
from rollcage.settings.secrets import censored, redacted, secrets_in


def wrappers_of(checkpoint: Checkpoint) -> tuple[str, ...]:
    """Those that alter the game, innermost first. One from the `wrappers` setting has its arguments from there."""
    entries = map(split_entry, checkpoint.config.get("wrappers", ()))
    given = [(path.rpartition(":")[2], args) for path, args in entries]
    secrets = secrets_in(checkpoint.config)
    lines = []
    for wrapper in reversed(checkpoint.game.wrappers):  # the setting's are the outermost
        name = wrapper.partition("(")[0]
        places = [place for place, (each, _) in enumerate(given) if each == name]
        args = given.pop(places[-1])[1] if places else {}
        line = f"{quoted(name)} with {json.dumps(redacted(args))}" if args else quoted(redacted(wrapper))
        lines.append(censored(line, secrets))
    return tuple(reversed(lines))
