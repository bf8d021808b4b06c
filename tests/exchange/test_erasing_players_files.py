"""What is left of an erased lasting player in a real data folder."""

from tests.exchange.test_erasing_files import holding, python

# Zoë is three players, merged after the snapshot: two with no entry, and one in an event that is deleted.
# Di has a result from a sheet, and so outlasts that event. Ed has none.
ERASED = """
from musterhall.startup import migrate, start_django
start_django()
migrate()
from exchange.backups.editing import models_of, open_backup
from exchange.backups.snapshots import take_snapshot, every_snapshot
from exchange.services.erasing_players import erase_player
from tests.hall.players.club import next_event
from tests.support.cast import Tournament
from tournament.models import Event, Season
from tournament.services.matching import merge_players
from tournament.services.players import new_player
hall = Tournament(["Bo", "Cy"])
owner, spring = hall.organiser.user, next_event(hall, names=["Zo Quillfeather", "Di", "Ed"])
zoe, twin = (new_player(owner.pk, "Zoe Quillfeather") for _ in range(2))
zoe.save(), twin.save()
season = Season.objects.create(owner=owner, slug="year", name="Year")
for one in (zoe, spring["Di"].player):
    season.outside_results.create(event_name="Away", player=one, name=one.name, place=1, field_size=2)
take_snapshot("restore")
for other in (twin, spring["Zo Quillfeather"].player):
    merge_players(zoe.pk, other.pk, owner=owner)
Event.objects.filter(pk=spring.event.pk).delete()
erase_player(zoe.pk, owner=owner)
(snapshot,) = (path for path in every_snapshot() if "event-removed" in path.name)
with open_backup(snapshot) as (backup, _):
    print(*sorted(name for (name,) in backup.rows(models_of(backup)["tournament.player"], ["name"])))
"""


def test_a_player_with_no_entry_left_goes_from_snapshots_and_others_stay(laptop):
    laptop.start_with_an_organiser()
    done = python(laptop, ERASED)
    assert done.stdout.split() == ["Bo", "Cy", "Di"], done.stderr
    assert holding(laptop) == set()
