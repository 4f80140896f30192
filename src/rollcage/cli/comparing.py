"""Commands that are being written."""


def sweep() -> None:
    raise NotImplementedError


def report() -> None:
    raise NotImplementedError
