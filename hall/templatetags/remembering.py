"""``{% remember a b %}…{% endremember %}``: markup that every phone is sent, drawn once for each ``a, b``.

What is inside may depend on nothing else. Django's ``cache`` tag costs as much as drawing such a part.
"""

from django import template
from django.template.base import FilterExpression, Parser, Token

register = template.Library()
MOST_KEPT = 64


class Remembered(template.Node):
    def __init__(self, nodelist: template.NodeList, values: list[FilterExpression]) -> None:
        self.nodelist, self._values = nodelist, values
        self._drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = tuple(value.resolve(context) for value in self._values)
        if (drawn := self._drawn.get(key)) is None:
            if len(self._drawn) >= MOST_KEPT:
                self._drawn.clear()
            drawn = self._drawn[key] = self.nodelist.render(context)
        return drawn


@register.tag
def remember(parser: Parser, token: Token) -> Remembered:
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remembered(nodelist, [parser.compile_filter(value) for value in token.split_contents()[1:]])
