"""Validation whose failure is one message: where, the key, the value, and what would do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..errors import InputError, suggest
from .documents import Document
from .fields import ConflictError, choices_of, limits_of
from .limits import KeyPath, excess_in_tree

Model = TypeVar("Model", bound=BaseModel)

_WANTED = {
    "int": "write a whole number",
    "float": "write a number with no unit",
    "finite": "write a finite number",
    "bool": "write true or false",
    "string": "write text in quotes",
    "tuple": "write a list in [brackets]",
    "list": "write a list in [brackets]",
}


def validate(model: type[Model], tree: Mapping[str, Any], sources: Sequence[Document]) -> Model:
    """`tree` is what the sources came to; the message blames the last that gave the bad key.

    A check of several keys raises `ConflictError` to name them, or just names them in its text.
    """
    if excess := excess_in_tree(tree):
        raise InputError(f"{_blame([excess[0]], sources)}: {excess[1]}")
    try:
        return model.model_validate(tree)
    except ValidationError as error:
        problems = error.errors(include_url=False)
    problem = next((each for each in problems if each["type"] == "extra_forbidden"), problems[0])
    path, cause = problem["loc"], problem.get("ctx", {}).get("error")
    suspects = [path]
    if isinstance(cause, ConflictError):
        suspects = [(*path, *key.split(".")) for key in cause.keys]
    elif cause and (table := _model_at(model, path)):
        named = re.findall(r"\w+", str(cause))
        suspects = [(*path, word) for word in named if word in table.model_fields] or suspects
    # A file gives each tool a section of its own.
    suspects = [each[1:] if each[:1] == ("tools",) and each[1:] else each for each in suspects]
    raise InputError(f"{_blame(suspects, sources)}: {_remedy(model, problem)}")


def blamed(conflict: ConflictError, sources: Sequence[Document]) -> InputError:
    """The same message, for a conflict between sections that were each valid."""
    suspects: list[KeyPath] = [tuple(key.split(".")) for key in conflict.keys]
    return InputError(f"{_blame(suspects, sources)}: {conflict}")


def _blame(suspects: list[KeyPath], sources: Sequence[Document]) -> str:
    while suspects := [path for path in suspects if path]:
        for source in reversed(sources):
            for path in suspects:
                if source.has(path):
                    return source.quote(path)
        suspects = [path[:-1] for path in suspects]
    return sources[-1].name if sources else "the defaults"


def _remedy(model: type[BaseModel], problem: ErrorDetails) -> str:
    kind, path = problem["type"], problem["loc"]
    if kind == "value_error":
        return str(problem["ctx"]["error"])
    if kind == "extra_forbidden":
        return _unknown(model, path, is_table=isinstance(problem["input"], Mapping))
    if kind == "missing":
        return f"add {path[-1]}" if isinstance(path[-1], str) else "the list is too short"
    if kind == "too_long":
        return f"the list may have {problem['ctx']['max_length']} items at most"
    if kind == "model_type" and (table := _model_at(model, path)):
        return f"this is a table, whose keys are {', '.join(table.model_fields)}"
    owner = _model_at(model, path[:-1])
    field = owner.model_fields.get(str(path[-1])) if owner and path else None
    if field and (choices := choices_of(field)):
        return f"write {' or '.join(map(repr, choices))}".replace("'", '"')
    wanted = _WANTED.get(kind.partition("_")[0], problem["msg"][:1].lower() + problem["msg"][1:])
    low, high = limits_of(field) if field else (None, None)
    return wanted if low is None else f"{wanted}, from {low} to {high}"


def _unknown(model: type[BaseModel], path: KeyPath, is_table: bool) -> str:
    name = str(path[-1]).lower()
    siblings = list((_model_at(model, path[:-1]) or model).model_fields)
    everywhere = list(_keys(model))
    exact = [key for key in everywhere if key[-1] == name]
    near = get_close_matches(name, siblings, n=1)
    near = near or [sibling for sibling in siblings if name in sibling.split("_")]
    if exact and name not in siblings and exact[0][:-1] and len(path) < 3:
        return f"this key belongs under [{'.'.join(exact[0][:-1])}]"
    what = "section" if is_table and len(path) == 1 else "key"
    if near:
        return f"no such {what}; did you mean {' or '.join(near)}?"
    if not is_table and (far := get_close_matches(name, [key[-1] for key in everywhere], 1, 0.8)):
        meant = next(key for key in everywhere if key[-1] == far[0])
        return f"no such key; did you mean {'.'.join(meant)}?"
    return f"no such {what}; {suggest(name, siblings)}"


def _keys(model: type[BaseModel], depth: int = 2) -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        yield (name,)
        if depth > 1 and (table := _model_in(field.annotation)):
            yield from ((name, *key) for key in _keys(table, depth - 1))


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _model_at(model: type[BaseModel], path: KeyPath) -> type[BaseModel] | None:
    by_name = False  # the next part of the path is a name of the user's choosing
    for part in path:
        if by_name:
            by_name = False
        elif isinstance(part, str):
            field = model.model_fields.get(part)
            inner = _model_in(field.annotation) if field else None
            if inner is None:
                return None
            model, by_name = inner, bool(field and get_origin(field.annotation) is dict)
    return model
