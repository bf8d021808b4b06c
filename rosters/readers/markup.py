"""XML and HTML as one small tree, built within limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from rosters.readers.errors import Unreadable
from rosters.readers.limits import MAX_DEPTH, MAX_ELEMENTS, too_deep, too_many_elements
from rosters.readers.words import tidy
from rulepacks.language import gettext as _

_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
)
_BLOCKS = frozenset({"br", "div", "h1", "h2", "h3", "h4", "h5", "li", "p", "pre", "tr"})
_CLOSED_BY_THE_NEXT = frozenset({"p", "li", "td", "th", "tr"})


@dataclass(slots=True, eq=False)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    content: list["Node | str"] = field(default_factory=list)

    def __getitem__(self, attribute: str) -> str:
        return tidy(self.attributes.get(attribute, ""))

    @property
    def children(self) -> list["Node"]:
        return [child for child in self.content if isinstance(child, Node)]

    def listed(self, *wrappers: str) -> list["Node"]:
        """The items of a list such as ``<costs><cost/><cost/></costs>``."""
        return [item for child in self.children if child.tag in wrappers for item in child.children]

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    def has_class(self, name: str) -> bool:
        return name in self.attributes.get("class", "").split()

    def of_class(self, name: str) -> list["Node"]:
        """The outermost descendants of that class."""
        return [
            found
            for child in self.children
            for found in ([child] if child.has_class(name) else child.of_class(name))
        ]

    @property
    def text(self) -> str:
        """As a browser would lay it out: a line for each block, and a tab after each cell."""
        if self.tag in ("script", "style", "head"):
            return ""
        keep_lines = self.tag in ("pre", "code")
        inner = "".join(
            child.text if isinstance(child, Node) else child if keep_lines else _one_line(child)
            for child in self.content
        )
        if self.tag in ("td", "th"):
            return f"{_one_line(inner)}\t"
        return f"\n{inner}\n" if self.tag in _BLOCKS else inner


def _one_line(text: str) -> str:
    return text.replace("\n", " ").replace("\r", " ").replace("\t", " ")


class _Builder:
    def __init__(self, most_elements: int) -> None:
        self.open = [Node("")]
        self._most_elements = self._elements_left = most_elements

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements_left -= 1
        if len(self.open) > MAX_DEPTH:
            raise too_deep()
        if self._elements_left < 0:
            raise too_many_elements(self._most_elements)
        node = Node(tag.rpartition("}")[2], attributes)
        self.open[-1].content.append(node)
        self.open.append(node)

    def data(self, text: str) -> None:
        self.open[-1].content.append(text)

    def end(self, tag: str) -> None:
        self.open.pop()

    def close(self) -> Node:
        return self.open[0]


def parse_xml(text: str, *, most_elements: int = MAX_ELEMENTS) -> Node:
    builder = _Builder(most_elements)
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException as error:
        raise Unreadable(
            _("The file declares XML entities or a DTD, which are never expanded here.")
        ) from error
    except ParseError as error:
        raise Unreadable(
            _("The file's XML is damaged or cut short at line {line}. Save it again.").format(
                line=error.position[0]
            )
        ) from error
    return builder.close().children[0]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = _Builder(MAX_ELEMENTS)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self.builder.open[-1].tag == tag:
            self.builder.end(tag)
        self.builder.start(tag, {name: value or "" for name, value in attrs if name == "class"})
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        tags = [node.tag for node in self.builder.open]
        if tag in tags:
            del self.builder.open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def parse_html(text: str) -> Node:
    if text.count("<") > 2 * MAX_ELEMENTS:
        raise too_many_elements(MAX_ELEMENTS)
    page = _Page()
    try:
        # Never closed: that only rescans an unfinished last tag, slowly on some versions of Python.
        page.feed(text + "<br>")
    except (AssertionError, ValueError) as error:  # how html.parser refuses "<![x" and huge references
        raise Unreadable(_("The web page is damaged. Export it again and send that.")) from error
    return page.builder.close()
