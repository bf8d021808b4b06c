"""Parses a web page with lxml, within limits, and finds its parts and its text."""

import re
from typing import Any, cast
from xml.etree.ElementTree import Element

from rosters.readers.limits import MAX_ELEMENTS, too_many_elements
from rosters.readers.xml_files import LimitedTreeBuilder

_BLOCKS = frozenset({"br", "div", "h1", "h2", "h3", "h4", "h5", "li", "p", "pre", "tr"})
_END_OF_PAGE = re.compile(r"</html\s*>", re.IGNORECASE)


def parse_html(text: str) -> Element:
    """The page, inside one root element, since there can be more after ``</html>``."""
    import lxml.html  # large, and seldom needed

    if text.count("<") > 2 * MAX_ELEMENTS:
        raise too_many_elements(MAX_ELEMENTS)
    # Not lxml's own tree, which takes minutes to build a tag that has a million attributes.
    builder = LimitedTreeBuilder(MAX_ELEMENTS)
    page = builder.start("page", {})
    target = cast("Any", builder)  # lxml's stubs insist on a target that also takes bytes
    parser = lxml.html.HTMLParser(target=target, encoding="utf-8", remove_comments=True, remove_pis=True)
    parser.feed(_END_OF_PAGE.sub("", text).encode())  # lxml's Windows build would stop reading there
    parser.close()
    return page


def has_class(node: Element, name: str) -> bool:
    return name in node.get("class", "").split()


def of_class(node: Element, name: str) -> list[Element]:
    """The outermost descendants that have that class."""
    return [
        found for child in node for found in ([child] if has_class(child, name) else of_class(child, name))
    ]


def text_of(node: Element) -> str:
    """The text as a browser would lay it out: a line for each block, and a tab after each cell."""
    if node.tag in ("script", "style", "head"):
        return ""
    own = str if node.tag in ("pre", "code") else _one_line
    inner = own(node.text or "") + "".join(text_of(child) + own(child.tail or "") for child in node)
    if node.tag in ("td", "th"):
        return f"{_one_line(inner)}\t"
    return f"\n{inner}\n" if node.tag in _BLOCKS else inner


def _one_line(text: str) -> str:
    return text.replace("\n", " ").replace("\r", " ").replace("\t", " ")
