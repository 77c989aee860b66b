"""`torquewrench bench`."""


def bench() -> None:
    raise NotImplementedError
