"""Commands that are being written."""


def export() -> None:
    raise NotImplementedError
