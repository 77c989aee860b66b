"""HTML built as a tree, so that every name and title is escaped, whoever wrote it."""

from xml.etree.ElementTree import Element, tostring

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
    """A file's name may hold bytes that are no characters; they become question marks."""
    text = f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}\n"
    return text.encode("utf-8", errors="replace")
