from django import template

from exchange.return_codes import shown_code

register = template.Library()
register.filter("return_code", shown_code)
