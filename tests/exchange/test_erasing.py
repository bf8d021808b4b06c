import pytest
from django.apps import apps

from exchange.services.erasing import erase_entry
from pairing import engine
from pairing.models import Draw
from rosters.models import Upload
from tests.support.busy_event import CLUB, EMAIL, NAME, busy_event
from tests.support.cast import Tournament
from tournament.errors import Conflict, Forbidden
from tournament.services.announcements import announce
from tournament.services.conduct import record

pytestmark = pytest.mark.django_db


def whole_database():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()]).casefold()


def replays():
    draws = [engine.draw(engine.from_file(draw.file)) for draw in Draw.objects.order_by("pk")]
    return [[(pair.a, pair.b) for pair in draw.pairs] for draw in draws]


def test_nothing_of_the_person_is_left_and_no_result_changes():
    hall = busy_event()
    zoe = hall[NAME]
    hall.drop(zoe)
    traces = [text.casefold() for text in ("Quillfeather", EMAIL, CLUB, "Nettlebed", "07700 900123", zoe.key)]
    before = [(row.rank, row.entry.pk, row.metrics) for row in hall.standings], replays()
    assert [trace for trace in traces if trace in whole_database()] == traces

    erase_entry(zoe, by=hall.organiser)

    assert [trace for trace in traces if trace in whole_database()] == []
    assert ([(row.rank, row.entry.pk, row.metrics) for row in hall.standings], replays()) == before
    assert [upload.name for upload in Upload.objects.all()] == ["list.png"]
    staff = hall.browser(hall.organiser)
    game = hall.game_of("Erased player")
    for page in ("log/", "standings/", "pairings/", f"staff/players/{zoe.pk}/", f"staff/games/{game.id}/"):
        assert "Erased player" in staff.get(hall.url(page)).text


def test_other_peoples_names_are_left_alone():
    hall = Tournament(["Ann", "Ann Lee", "Joanna", "李明"])
    announce(hall.event, "Ann, Ann Lee and Joanna: 请李明过来", by=hall.organiser)
    for entry in (hall["Ann"], hall["李明"]):
        hall.drop(entry)
        erase_entry(entry, by=hall.organiser)
    assert hall.event.announcements.get().text == "Erased player, Ann Lee and Joanna: 请Erased player过来"
    assert sorted(map(str, hall.event.entries.all())) == [
        "Ann Lee",
        "Erased player",
        "Erased player (2)",
        "Joanna",
    ]


def test_only_an_organiser_erases_and_never_someone_who_is_playing():
    hall = Tournament(["Ann"])
    with pytest.raises(Forbidden):
        erase_entry(hall["Ann"], by=hall.judge)
    with pytest.raises(Conflict, match="Drop them first"):
        erase_entry(hall["Ann"], by=hall.organiser)


@pytest.mark.parametrize("name", ["Will", "A"])
def test_a_name_that_is_also_a_word_spoils_no_other_text(name):
    hall = Tournament([name, *(f"P{n}" for n in range(15))]).play_rounds(1)
    warning = record(hall["P1"], "warning", "Next time he will forfeit a game.", by=hall.judge)
    hall.drop(entry := hall[name])
    erase_entry(entry, by=hall.organiser)
    warning.refresh_from_db()
    assert warning.reason == "Next time he will forfeit a game."
    assert hall.logged("round.published")[0].details["round"] == "Pod A, round 1"
