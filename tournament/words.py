"""``gettext_lazy`` for a constant that says "roster" or "table 4", which some events word otherwise."""

from django.utils.functional import lazy

from rulepacks.language import gettext

gettext_lazy = lazy(gettext, str)
