from fractions import Fraction

import pytest

from rulepacks import language
from rulepacks.nouns import COUNTED
from rulepacks.words import count, figure, listed, ordinal, plain, unaccented


class Polish:
    def gettext(self, message):
        return {"{others} and {last}": "{others} i {last}", "{number}nd": "{number}."}.get(message, message)

    def ngettext(self, singular, plural, number):
        assert (singular, plural) == ("{number} point", "{number} points")
        return {1: "{number} punkt", 2: "{number} punkty", 5: "{number} punktów"}[number]


@pytest.mark.parametrize(
    ("number", "said"), [(0, "0 points"), (0.5, "0.5 points"), (1.0, "1 point"), (1.5, "1.5 points")]
)
def test_only_exactly_one_is_singular(number, said):
    assert count(number, "point") == said


@pytest.mark.parametrize("noun", [*COUNTED, "warband"])
def test_a_noun_is_counted_under_its_own_name(noun):
    assert (count(1, noun), count(3, noun)) == (f"1 {noun}", f"3 {noun}s")


def test_a_lent_catalogue_chooses_the_words_and_the_plural_form(monkeypatch):
    monkeypatch.setattr(language, "_catalogue", Polish())
    assert listed(count(number, "point") for number in (1, 2, 5)) == "1 punkt, 2 punkty i 5 punktów"
    assert ordinal(2) == "2."
    assert count(2, "warband") == "2 warbands"


def test_lists():
    assert [listed("ABC"[:size]) for size in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed("ABC", choice=True) == "A, B or C"
    assert listed("ABCDE", most=3) == "A, B and 3 more"


def test_ordinals():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 102, 113)
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th"


def test_numbers_lose_their_trailing_zeros():
    assert [figure(number) for number in (0, 10, 2.5, Fraction(1, 3))] == ["0", "10", "2.5", "0.333"]
    assert repr([plain(3.0), plain(Fraction(5, 2))]) == "[3, 2.5]"


def test_accents_and_case_do_not_count_in_a_search():
    assert unaccented("Éowyn Strauß") == "eowyn strauss"
