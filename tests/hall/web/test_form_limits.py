"""Nothing that can be typed into a form is without a limit."""

import inspect
import pkgutil
from importlib import import_module

import pytest
from django import forms

import hall
from hall.packs.file_forms import SampleSheetForm
from hall.packs.forms import PackSection
from hall.results.forms import SheetForm
from hall.setup.event_sections import DetailsSection
from rulepacks.shipped import shipped_packs
from tests.hall.packs.editing import PACK_SECTIONS, section_of
from tests.support.cast import Tournament

pytest.importorskip("cryptography", reason="the forms of Web Push need it, and it is installed only on Linux")

MODULES = [import_module(found.name) for found in pkgutil.walk_packages(hall.__path__, "hall.")]
FORMS = [
    kind
    for module in MODULES
    for _, kind in inspect.getmembers(module, inspect.isclass)
    if issubclass(kind, forms.BaseForm) and kind.__module__ == module.__name__
]


def unlimited(fields):
    def has_limit(field):
        if isinstance(field, forms.CharField):
            return field.max_length is not None
        if isinstance(field, forms.IntegerField):  # floats and decimals too
            return None not in (field.min_value, field.max_value)
        return True

    return [name for name, field in fields.items() if not has_limit(field)]


def test_a_field_without_a_limit_is_noticed():
    class Careless(forms.Form):
        name = forms.CharField(max_length=80)
        story = forms.CharField()
        table = forms.IntegerField(min_value=1, max_value=99)
        score = forms.IntegerField(min_value=0)
        share = forms.FloatField(max_value=1)

    assert unlimited(Careless.base_fields) == ["story", "score", "share"]


def test_the_forms_are_found():
    assert {DetailsSection, PackSection, SheetForm} <= set(FORMS)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.__name__)
def test_every_declared_field_has_a_limit(form):
    assert unlimited(form.base_fields) == []


@pytest.mark.parametrize("pack", shipped_packs().values(), ids=lambda pack: pack.id)
def test_every_field_made_from_a_pack_has_a_limit(pack):
    made = [SampleSheetForm(pack, None), *(section_of(pack, kind) for kind in PACK_SECTIONS)]
    assert [name for form in made for name in unlimited(form.fields)] == []


@pytest.mark.django_db
def test_every_figure_on_a_sheet_has_a_limit():
    tournament = Tournament(2)
    form = SheetForm(tournament.event.pack, tournament.pair()[0], None, start_from=None)
    assert "a-vp" in form.fields
    assert unlimited(form.fields) == []


def test_a_box_with_suggestions_tells_the_browser_its_limit():
    assert 'maxlength="60"' in str(section_of(shipped_packs()["swiss"], DetailsSection)["time_zone"])
