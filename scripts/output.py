"""How commands speak: results on standard output, all else on standard error.

Output is given a line at a time. A newline or other control code inside one can only have come
from a user's title, name or file name, so it is spelt out.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..models.text import visible

if TYPE_CHECKING:
    from ..analysis.plots.saving import Page


def say(line: object) -> None:
    print(visible(line), file=sys.stderr, flush=True)


def finish(result: Mapping[str, object], lines: Iterable[str], as_json: bool) -> None:
    """Prints a command's result, as JSON or for people."""
    if as_json:
        print(json.dumps(result, default=os.fspath, allow_nan=False), flush=True)
    else:
        print(*map(visible, lines), sep="\n", flush=True)


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function that adds to the work done. The bar shows only on a terminal."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(visible(label)), total=total)
        yield lambda amount: bar.advance(task, amount)


def publish(page: "Page", out: Path, name: str, formats: Sequence[str], as_json: bool) -> None:
    """Saves a page's files, prints its result, and waits for its window if it has one."""
    from ..analysis.plots.saving import save_page

    files = save_page(page, out, name, formats)
    uses = {"config": "; give it to any command with --config"}
    wrote = [f"Wrote {path}{uses.get(kind, '')}" for kind, path in files.items() if kind != "plot"]
    finish(
        page.result | {"files": page.result.get("files", {}) | files}, page.lines + wrote, as_json
    )
    if page.figure.canvas.manager:
        from matplotlib import pyplot

        pyplot.show(block=True)
