"""`torquewrench report`."""


def report() -> None:
    raise NotImplementedError
