"""Answer an unknown name with ours: another library's, one in the wrong section, or a slip."""

import difflib
from collections.abc import Collection

from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, readers_of
from rollcage.settings.other_names import WITHOUT_SETTING, their_names

_NEAR = 0.7  # of two names, as difflib rates them


def ours_for(word: str, valid: Collection[str]) -> list[str]:
    """The settings, of every algorithm, that another library calls `word`."""
    return [name for name in valid if word.lower() in _other_names(name)]


def hint_for(key: str, unknown: str, algo: str, valid: Collection[str]) -> str:
    """`unknown` is the part of the dotted `key` at which it went astray. `algo` needn't be known."""
    is_sure = algo in ALGORITHMS
    algo = algo if is_sure else DEFAULT_ALGORITHM
    holds_settings = unknown in their_names("net")
    for word in (key.rpartition(".")[2], unknown) if holds_settings else (unknown,):
        if word in WITHOUT_SETTING:
            return f" {WITHOUT_SETTING[word]}"
        found = ours_for(word, valid) or [name for name in valid if name.rpartition(".")[2] == word]
        if not found:
            continue
        own = [name for name in found if algo in readers_of(name)]
        if not own:
            return f" Only other algorithms have it: {', '.join(found)}."
        others = [name for name in found if name not in own]
        also = f" With another algorithm: {', '.join(others)}." if others and not is_sure else ""
        return f" Did you mean '{own[0]}'?{also}"
    return _nearest(key, algo, valid)


def _nearest(key: str, algo: str, valid: Collection[str]) -> str:
    """By the last part of each name first, because a section in common would make any two look alike."""
    section, _, word = key.rpartition(".")
    own = [name for name in valid if algo in readers_of(name) or name in ALGORITHMS]
    names = {theirs: ours for ours in reversed(own) for theirs in _other_names(ours)}
    names |= {name.rpartition(".")[2]: name for name in reversed(own)}
    names |= {name.rpartition(".")[2]: name for name in own if name.rpartition(".")[0] == section}
    near = difflib.get_close_matches(word.lower(), names, 1, _NEAR)
    if near:
        return f" Did you mean '{names[near[0]]}'?"
    near = difflib.get_close_matches(key.lower(), own, 1, 0.8)
    return f" Did you mean '{near[0]}'?" if near else ""


def _other_names(ours: str) -> list[str]:
    section, _, name = ours.rpartition(".")
    return their_names(ours) + (their_names(f"*.{name}") if section in ALGORITHMS else [])
