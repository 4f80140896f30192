"""Keep tokens and passwords out of whatever shows settings, or quotes a game's error."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rollcage.errors import brief

HIDDEN = "<hidden>"
NOT_STORED = "<not-stored>"  # in a checkpoint
VARIABLE = re.compile(r"\$\{(?P<name>[A-Za-z_][A-Za-z0-9_]*)\}")

# What is shown in place of a secret.
Mask = Callable[[str], str]

_WORDS = (
    "token|secret|password|passwd|passphrase|passcode|pass|pwd|pw|credential|cred|auth|authorization|cookie|webhook"
    "|jwt|(api|access|auth|private|secret|licen[cs]e)_?key"
)
_ENDS_IN_A_WORD = re.compile(rf"((^|_)({_WORDS})|token|password|secret)(?P<plural>s)?_*$")
_HAS_A_WORD = re.compile(rf"(^|_)({_WORDS}|key|session)s?(_|$)")
_PREFIXES = "sk[-_]|gh[opsu]_|github_pat_|glpat-|hf_|xox[abp]-|AKIA|AIza|eyJ"  # of well-known services' tokens
_ISSUED = re.compile(rf"({_PREFIXES})(?=[\w.-]{{0,60}}[A-Za-z0-9]{{16}})\S+")  # a secret under any name
_GENERATED = re.compile(rf"({_PREFIXES})\S+|(?=\D*\d|.*[A-Za-z]{{16}})\S{{16,}}")  # unlike a word or a game's option
_FEWEST_CHARACTERS = 4  # of a number that is a secret, and of a secret that is looked for in other text
_URL_PASSWORD = re.compile(r"(?P<before>(^|://)[\w.%+-]{0,100}:)(?![/\\]|\d+/)(?P<secret>\S{1,500})(?=@[\w\[{$])")
_URL_TOKEN = re.compile(r"(?P<before>://)(?P<secret>[\w.%+-]{16,500})(?=@)")
# As in a query, a command line, a header or a connection string. It looks ahead, since a value may hold another.
_ASSIGNMENT = re.compile(
    r"""(?<![\w.-])(?=
        (?P<name>[\w.-]{1,100}) ["']? (?P<sign>=|:\s|\s) ["']?
        (?P<secret>(Bearer\s|Basic\s)?[^\s&;"']{1,2000})
    )""",
    re.VERBOSE,
)

_in_use: set[str] = set()  # by this process's games and trackers


def redacted(data: Any, mask: Mask = lambda _: HIDDEN, name: str = "") -> Any:
    """A copy of some settings without their secrets. `name` is that of the setting that `data` is the value of."""
    if isinstance(data, Mapping):
        return {key: redacted(part, mask, _telling_name(name, str(key))) for key, part in data.items()}
    if isinstance(data, list | tuple):
        # In a command line, an option names the item after it.
        names = [name, *(part if isinstance(part, str) and part.startswith("-") else name for part in data)]
        return [redacted(part, mask, label) for label, part in zip(names, data, strict=False)]
    if type(data) is int:
        return mask(str(data)) if _is_secret_number(name, data) else data
    if not isinstance(data, str):
        return data
    if _is_secret(name, data):
        return mask(data)
    return _without_passwords(_without_assigned(data, mask), mask)


def quoted_setting(name: object, value: Any, limit: int = 80) -> str:
    """A setting's value, for a message."""
    return brief(redacted(value, name=str(name)), limit)


def numbered() -> Mask:
    """A mask that shows which secrets are equal, and nothing else about them."""
    numbers: dict[str, int] = {}
    return lambda secret: f"<hidden {numbers.setdefault(secret, len(numbers) + 1)}>"


def secrets_in(data: Any) -> set[str]:
    found: set[str] = set()

    def note(secret: str) -> str:
        found.add(secret)
        return HIDDEN

    redacted(data, note)
    return found


def note_secrets(data: Any) -> None:
    """From now on, `censored` leaves those in `data` out of this process's messages."""
    _in_use.update(secrets_in(data))


def censored(text: str, secrets: Iterable[str] = ()) -> str:
    """Any text, such as a traceback, without those secrets, the ones in use, and the passwords of URLs."""
    for secret in sorted(_in_use.union(secrets), key=len, reverse=True):
        if len(secret) >= _FEWEST_CHARACTERS and secret in text:
            text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
    return _without_passwords(text, lambda _: HIDDEN)


def _is_secret(name: str, text: str) -> bool:
    if not text or VARIABLE.fullmatch(text):
        return False
    is_generated_key = _HAS_A_WORD.search(_in_snake_case(name)) and _GENERATED.fullmatch(text)
    return bool(_is_secret_name(name) or is_generated_key or _ISSUED.fullmatch(text))


def _is_secret_number(name: str, number: int) -> bool:
    """Under a plural, such as `max_tokens`, it is a count."""
    word = _ENDS_IN_A_WORD.search(_in_snake_case(name))
    return bool(word and not word["plural"] and len(str(number)) >= _FEWEST_CHARACTERS)


def _telling_name(group: str, key: str) -> str:
    """All that is in a secret group, such as `credentials`, is secret."""
    return group if _is_secret_name(group) and not _is_secret_name(key) else key


def _is_secret_name(name: str) -> bool:
    return bool(_ENDS_IN_A_WORD.search(_in_snake_case(name)))


def _in_snake_case(name: str) -> str:
    return re.sub(r"[^A-Za-z]+|(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _without_assigned(text: str, mask: Mask) -> str:
    parts = []
    done = 0
    for found in _ASSIGNMENT.finditer(text):
        is_prose = found["sign"].isspace() and not found["name"].startswith("-")
        if found.start() >= done and not is_prose and _is_secret(found["name"], found["secret"]):
            parts += [text[done : found.start("secret")], mask(found["secret"])]
            done = found.end("secret")
    return "".join([*parts, text[done:]])


def _without_passwords(text: str, mask: Mask) -> str:
    def masked(found: re.Match[str]) -> str:
        return found[0] if VARIABLE.fullmatch(found["secret"]) else found["before"] + mask(found["secret"])

    return _URL_TOKEN.sub(masked, _URL_PASSWORD.sub(masked, text))
