"""`torquewrench replay`."""


def replay() -> None:
    raise NotImplementedError
