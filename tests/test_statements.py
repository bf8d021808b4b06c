import pytest
from django.db import connection

from tests.statements import enough, noting_in
from tests.support.cast import Tournament


def test_a_test_is_spared_only_if_others_send_all_that_it_does():
    sent = {"a": {"1", "2"}, "b": {"2", "3"}, "c": {"1", "2", "4"}, "d": set()}
    assert enough(sent) == {"b", "c"}


@pytest.mark.django_db
def test_the_same_statement_is_new_only_with_another_kind_of_value():
    hall, ann, bob, zoe = Tournament(1), set(), set(), set()
    for name, sent in (("Ann", ann), ("Bob", bob), ("Zoë", zoe)):
        with connection.execute_wrapper(noting_in(sent)):
            hall.add(name)
    assert ann == bob
    assert zoe - ann
