"""`torquewrench demo`."""


def demo() -> None:
    raise NotImplementedError
