"""Commands that are being written."""


def episodes() -> None:
    raise NotImplementedError
