"""HTML built as a tree, so that every name and title is escaped, whoever wrote it."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ...models.text import visible

Child = Element | str | None

STYLE = Path(__file__).with_name("page.css")
NOTHING_FETCHED = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def tag(name: str, /, *children: Child, **attributes: object) -> Element:
    """`class_="a"` is `class="a"`, and `aria_label` is `aria-label`. None is no child."""
    names = {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(name, names)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def table(columns: Iterable[str], rows: Iterable[Element], **attributes: object) -> Element:
    head = tag("thead", tag("tr", *(tag("th", column, scope="col") for column in columns)))
    return tag("table", head, tag("tbody", *rows), **attributes)


def row(heading: Child, *cells: Child, **attributes: object) -> Element:
    """A cell that needs attributes of its own is given as a `td`."""
    data = (c if isinstance(c, Element) and c.tag == "td" else tag("td", c) for c in cells)
    return tag("tr", tag("th", heading, scope="row"), *data, **attributes)


def section(title: str, *children: Child, **attributes: object) -> Element:
    return tag("section", tag("h2", title), *children, **attributes)


def data_address(kind: str, picture: bytes) -> str:
    """For a picture that lives inside the page. `kind` is like "webp"."""
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"


def whole_page(title: str, *sections: Child) -> bytes:
    """One file, with no script, and nothing to fetch."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=NOTHING_FETCHED),
        tag("title", title),
        tag("style", STYLE.read_text(encoding="utf-8")),
    )
    return document(tag("html", head, tag("body", *sections), lang="en"))


def document(root: Element) -> bytes:
    """Control codes, and the bytes of a file's name that are no characters, are spelt out."""
    text = f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}\n"
    return visible(text, keep="\n").encode()


def date(started: str) -> str:
    return started.replace("T", " ").replace("+00:00", " UTC")


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
