"""HTML built as a tree, so that every name and title is escaped, whoever wrote it."""

from xml.etree.ElementTree import Element, tostring

from ...models.text import visible

Child = Element | str | None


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


def document(root: Element) -> bytes:
    """Control codes, and the bytes of a file's name that are no characters, are spelt out."""
    text = f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}\n"
    return visible(text, keep="\n").encode()
