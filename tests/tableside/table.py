"""One table of an event, with a phone for each player."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from rosters.services.handing_in import hand_in_file
from tableside.models import Muster
from tableside.queries.musters import muster_at
from tests.rosters.builders import kill_team_ros
from tests.support.cast import Tournament
from tests.tableside.rosters import MODELS, cards
from tournament.access import Actor

LEGAL = "warden comms drone1"
SECRETS = ["Attrition", "Cut Apart", "Domination"]


class Table:
    def __init__(self, pack="kill-team-2019", rules=None, players=2, mission=None):
        self.cast = Tournament(players, pack=pack, rules=rules)
        self.event = self.cast.event
        self.sit(mission)

    def sit(self, mission=None):
        self.game = self.cast.pair(publish=mission is None)[0]
        if mission:
            fields = {"round": self.game.round.pk, "number": self.game.round.number}
            fields[f"mission-{self.game.round.number}"] = mission
            self.cast.browser(self.cast.organiser).post(self.staff_url("publish"), fields | {"force": 1})
            self.game = self.cast.fresh(self.game)
        self.ann, self.bo = (self.cast.browser(entry) for entry in self.game.players)

    def staff_url(self, name, *args):
        return reverse(name, args=[self.event.slug, *args])

    def url(self, page=""):
        return self.cast.url(f"me/games/{self.game.id}/{page}")

    def post(self, phone, page, letter="", **fields):
        """As the outbox sends it."""
        return phone.post(self.url(page), fields, headers={"X-Outbox": letter})

    def mark(self, phone, place, value, letter=""):
        return self.post(phone, "score/", letter, place=place, value=value)

    def now(self, phone):
        return phone.get(self.cast.url("me/")).text


class MusterTable(Table):
    def __init__(self, **options):
        super().__init__(rules={"table.muster_by_phone": True}, **options)
        for entry in self.event.entries.all():
            hand_in_file(entry, kill_team_ros(models=MODELS), "team.ros", by=Actor(entry=entry))

    def begin(self):
        for phone in (self.ann, self.bo):
            assert self.post(phone, "muster/", action="ready").status_code == 204
        return self

    def pick(self, phone, stack=LEGAL, secondaries=SECRETS, action="save"):
        return self.post(phone, "muster/", action=action, card=cards(stack), secondary=secondaries)

    def declare(self, phone, stack=LEGAL, secondaries=SECRETS):
        return self.pick(phone, stack, secondaries, "declare")

    def run_out_the_clock(self):
        Muster.objects.update(ends_at=timezone.now() - timedelta(seconds=1))

    @property
    def state(self):
        return Muster.objects.get(game_id=self.game.id).state

    @property
    def teams(self):
        """As a stranger would be shown them."""
        return [side.team and side.team.cards for side in muster_at(self.event, self.game, Actor()).sides]
