"""`torquewrench plot`."""


def plot() -> None:
    raise NotImplementedError
