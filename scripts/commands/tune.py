"""`torquewrench tune`."""


def tune() -> None:
    raise NotImplementedError
