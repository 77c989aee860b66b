"""`torquewrench fit`."""


def fit() -> None:
    raise NotImplementedError
