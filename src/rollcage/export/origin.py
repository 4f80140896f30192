"""Read from a checkpoint what an export must say of its run."""

import json

from rollcage.envs.loading.engines import engine_game
from rollcage.export.step import Origin
from rollcage.export.usage import quoted
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.entries import split_entry
from rollcage.settings.secrets import VARIABLE, censored, redacted, secrets_in
from rollcage.spaces.actions import ActionCodec


def origin_of(checkpoint: Checkpoint, name: str) -> Origin:
    has_siblings = len(checkpoint.trained) > 1
    game = checkpoint.game
    action = checkpoint.policies[name].role.action
    are_named = action == game.roles[0].action and ActionCodec(action).counts == (len(game.action_names),)
    names = game.action_names if are_named else ()
    as_set = {key: checkpoint.config[key] for key in ("real_time", "env", "env_args") if key in checkpoint.config}
    return Origin(
        name, checkpoint.steps, has_siblings, _action_repeat(checkpoint), _wrappers(checkpoint), names, **as_set
    )


def _action_repeat(checkpoint: Checkpoint) -> int | None:
    config = checkpoint.config
    # An engine repeats actions itself, and its argument comes before the setting.
    if engine_game(config.get("env")) and (repeat := config.get("env_args", {}).get("action_repeat")):
        return None if VARIABLE.search(str(repeat)) else int(repeat)  # a variable's value isn't stored
    repeat = config.get("action_repeat", 1)
    return None if repeat == 1 else repeat  # the default leaves it to the game


def _wrappers(checkpoint: Checkpoint) -> tuple[str, ...]:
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
