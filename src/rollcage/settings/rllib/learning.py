"""The algorithm, its loss and its network."""

import re
from typing import Any

from rollcage.errors import brief
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.foreign import NOT_NEEDED, REFUSED, UNSUPPORTED
from rollcage.settings.rllib.experiment import Experiment
from rollcage.settings.rllib.keys import SAME

_RLLIB_KL_COEFF = 0.2
_USELESS_CLIP = 1.0  # from here on, a probability may fall to zero in one update
_OUR_ALGORITHMS = {"dreamerv3": "dreamer", "marwil": "bc"}  # where the names differ


def other_algorithm(experiment: Experiment) -> str | None:
    """Why the file's algorithm can't be followed, if it can't."""
    entry = experiment.find("experiment.run")
    if entry and (name := str(entry.value).lower()) != "ppo":
        remedy = "Write PPO there, and remove the keys that only the other algorithm has."
        if (algo := _OUR_ALGORITHMS.get(name, name)) in ALGORITHMS:
            arguments = f"ENV --algo {algo}" if ALGORITHMS[algo].plays else f"--algo {algo} --data PATH"
            remedy = f"Use `rollcage train {arguments}`."
        return f"asks for {brief(entry.value)}, but only RLlib's PPO files can be read.\n  {remedy}"
    if entry:
        experiment.put(entry, "algo", "ppo")
    return None


def read_loss(experiment: Experiment) -> None:
    for name, setting in SAME.items():
        if entry := experiment.find(name):
            experiment.put(entry, setting, entry.value)
    for name, setting in (("config.lr", "ppo.lr"), ("config.entropy_coeff", "ppo.entropy")):
        constant = experiment.find(name)
        schedule = experiment.find(f"{name}_schedule")
        if entry := schedule or constant:
            experiment.put(entry, setting, entry.value)
        if schedule and constant:
            constant.mark(NOT_NEEDED, f"{schedule.written} replaces it")
    _read_gae(experiment)
    _read_kl_penalty(experiment)


def _read_gae(experiment: Experiment) -> None:
    gae = experiment.find("config.use_gae")
    if gae and gae.value is False:
        experiment.put(gae, "ppo.gae_lambda", 1.0, "plain discounted returns")
        if entry := experiment.find("config.lambda"):
            entry.mark(NOT_NEEDED, "use_gae is off")
    elif gae:
        gae.mark(NOT_NEEDED, "it is always so")


def _read_kl_penalty(experiment: Experiment) -> None:
    switch = experiment.find("config.use_kl_loss")
    weight = experiment.number("config.kl_coeff")
    is_off = (switch and switch.value is False) or (weight and weight.value == 0)
    clip = experiment.settings.get("ppo.clip")
    is_only_limit = isinstance(clip, int | float) and clip >= _USELESS_CLIP
    for entry in filter(None, (switch, weight)):
        if is_off:
            entry.mark(NOT_NEEDED, "there is never a KL penalty")
        elif entry is switch or entry.value == _RLLIB_KL_COEFF:  # no different from leaving the key out
            entry.mark(UNSUPPORTED, "RLlib's default; there is no KL penalty here, but see ppo.target_kl")
        elif is_only_limit:
            remedy = "Remove it; --set ppo.target_kl=0.02 limits each update."
            entry.mark(REFUSED, f"there is no KL penalty, and clip_param is too large to stand in for it. {remedy}")
        else:
            entry.mark(UNSUPPORTED, "there is no KL penalty; ppo.clip limits each update, and so can ppo.target_kl")


def read_network(experiment: Experiment, game: str) -> None:
    _read_word(experiment, "model.fcnet_activation", "net.activation", {"tanh": "tanh", "relu": "relu"})
    _read_word(experiment, "model.use_lstm", "net.memory", {"true": "lstm", "false": "none"})
    filters = {"MeanStdFilter": True, "ConcurrentMeanStdFilter": True, "NoFilter": False}
    _read_word(experiment, "config.observation_filter", "net.normalise", filters)

    has_memory = experiment.settings.get("net.memory") == "lstm"
    for name, setting in (("model.lstm_cell_size", "net.memory_size"), ("model.max_seq_len", "ppo.sequence")):
        if has_memory and (entry := experiment.find(name)):
            experiment.put(entry, setting, entry.value)

    is_atari = bool(re.search(r"ALE/|NoFrameskip", game))
    if is_atari and (stack := experiment.find("model.framestack")):
        experiment.put(stack, "net.frame_stack", 4 if stack.value is True else 1)
    if is_atari and (side := experiment.find("model.dim")):
        experiment.put(side, "net.image_size", side.value)

    if shared := experiment.find("model.vf_share_layers"):
        if shared.value is False or has_memory or is_atari:
            shared.mark(NOT_NEEDED, "actor and critic always share convolutions and memory, and nothing else")
        else:
            shared.mark(UNSUPPORTED, "the critic has hidden layers of its own, of the same sizes")


def _read_word(experiment: Experiment, name: str, setting: str, meanings: dict[str, Any]) -> None:
    """A key that is one of a few words, each of which means a value of our setting."""
    entry = experiment.find(name)
    if entry is None:
        return
    for word, value in meanings.items():
        if word.lower() == str(entry.value).lower():
            experiment.put(entry, setting, value)
            return
    entry.mark(REFUSED, f"it is {brief(entry.value)}. Write one of: {', '.join(meanings)}.")
