"""A learner's name, which may be in any script."""

import unicodedata

from ..models.errors import InputError
from ..models.text import visible

LONGEST_NAME = 80


def read_learner(given: object, where: str = "--learner") -> str:
    """One spelling for each name, so that a learner's runs stay together. None is no name."""
    if given is None:
        return ""
    words = unicodedata.normalize("NFC", given).split() if isinstance(given, str) else []
    name = visible(" ".join(words))
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"{where}: write a name of 1 to {LONGEST_NAME} characters")
    return name
