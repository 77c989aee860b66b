"""`torquewrench run`."""


def run() -> None:
    raise NotImplementedError
