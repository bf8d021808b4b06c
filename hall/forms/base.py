from collections.abc import Callable
from typing import Any

from django import forms

from rulepacks.errors import Refusal
from tournament.errors import Forbidden, Warned
from tournament.models import Entry


class Form(forms.Form):
    def attempt(self, work: Callable[[], object]) -> bool:
        """Does the work if the form is valid. A refusal goes into the form, beside what was typed."""
        if not self.is_valid():
            return False
        try:
            work()
        except (Forbidden, Warned):
            raise
        except Refusal as refusal:
            self.refuse(refusal)
            return False
        return True

    def refuse(self, refusal: Refusal) -> None:
        field = getattr(refusal, "field", None)
        self.add_error(field if field in self.fields and not self[field].is_hidden else None, str(refusal))


class Suggesting(forms.TextInput):
    """A text box that offers some values and takes any."""

    def __init__(self, suggestions: list[str], attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"autocomplete": "off", **(attrs or {})})
        self.suggestions = suggestions


class EntryChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Entry.objects.none(), empty_label="Choose a player", **kwargs)


def local_time(label: str, help_text: str = "") -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget)
