"""Whole events in which anything that can be repaired is, in any order."""

import random
import secrets
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from hall.log.sentences import log_sentence
from hall.rounds.next_step import next_step
from hall.rounds.reasons import why_paired
from pairing.queries.gaps import with_gaps
from pairing.services import drafts
from pairing.services.jobs import request_pairing, run_queued
from pairing.services.repairs import pods, seats
from rulepacks.errors import Refusal
from tests.support.cast import Tournament
from tournament.models import Game, Sanction, Seat, Sheet
from tournament.queries.standings import standings
from tournament.services import attendance, conduct, events, sheets, timetable

pick = st.integers(0, 1000)
FINALS = [{"cut": 0}, {"cut": 4, "style": "knockout"}, {"cut": 6, "pod_size": 4, "rounds": 2}]


def one_of(items, number):
    items = list(items)
    if not items:
        raise Refusal("There is nothing to choose from.")
    return items[number % len(items)]


def attempt(**strategies):
    """A refusal is a lawful answer to anything. Any other error fails the test."""

    def decorate(step):
        def tried(self, **chosen):
            with suppress(Refusal):
                step(self, **chosen)

        tried.__name__ = step.__name__
        return rule(**strategies)(tried)

    return decorate


class Day(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint, self.sheets, self.hall = transaction.savepoint(), set(), None

    @initialize(
        players=st.integers(4, 12),
        spares=st.integers(0, 1),
        final=st.sampled_from(FINALS),
        played=st.integers(0, 2),
        flights=st.booleans(),
    )
    def begin(self, players, spares, final, played, flights):
        rules = {"first_stage.pod_size": 4, "first_stage.rounds": 2}
        self.hall = Tournament(
            players, spares=spares, rules=rules | {f"final_stage.{k}": v for k, v in final.items()}
        )
        self.event, self.by = self.hall.event, self.hall.organiser
        if flights:
            _, later = (timetable.add_flight(self.event, name, None, by=self.by) for name in ("AM", "PM"))
            self.event.entries.filter(name__in=["P01", "P02"]).update(flight=later)
        self.hall.pair()
        for _ in range(played):
            self.play_on()

    def draw(self, *, publish):
        job = request_pairing(self.event, by=self.by, force=True, publish=publish)
        run_queued()
        job.refresh_from_db()
        assert "fault" not in job.error

    def entry(self, number):
        return one_of(self.event.entries.order_by("name"), number)

    def game(self, number):
        return one_of((game for stage in self.hall.state.stages for game in stage.published_games()), number)

    @attempt(publish=st.booleans())
    def pair(self, publish):
        self.draw(publish=publish)

    @attempt()
    def play_on(self):
        self.hall.settle()
        self.draw(publish=True)

    @attempt()
    def publish(self):
        drafts.publish_rounds(self.event, dict.fromkeys(self.hall.draft_ids), by=self.by)

    @attempt(game=pick, a=st.integers(0, 3), b=st.integers(0, 3), by_player=st.booleans())
    def send_or_correct(self, game, a, b, by_player):
        chosen = self.game(game)
        self.hall.send(chosen, a, b, by=chosen.a if by_player else None)

    @attempt(game=pick, both=st.booleans())
    def forfeit(self, game, both):
        chosen = self.game(game)
        sheets.forfeit_game(
            self.event, chosen.id, [entry.pk for entry in chosen.players[: 1 + both]], by=self.by
        )

    @attempt(entry=pick)
    def drop_or_reinstate(self, entry):
        chosen = self.entry(entry)
        (attendance.reinstate_entry if chosen.has_dropped else attendance.drop_entry)(chosen, by=self.by)

    @attempt(missed=st.sampled_from(["loss", "bye"]), play_now=st.booleans())
    def late_entry(self, missed, play_now):
        late = self.hall.add(f"Late {self.event.entries.count()}")
        seats.bring_in(late, missed=missed, play_now=play_now, by=self.by)

    @attempt(entry=pick, play_now=st.booleans())
    def make_up(self, entry, play_now):
        seats.bring_in(
            one_of(with_gaps(self.hall.state), entry), missed="loss", play_now=play_now, by=self.by
        )

    @attempt(flight=pick)
    def open_flight(self, flight):
        timetable.open_flight(one_of(self.event.flights.all(), flight), by=self.by)

    @attempt(game=pick, other=pick)
    def wrong_opponents(self, game, other):
        chosen = self.game(game)
        stage, number = chosen.round.pod.stage.number, chosen.round.number
        seats.record_as_played(
            self.event, chosen.a, self.entry(other), stage=stage, number=number, by=self.by
        )

    @attempt(entry=pick, pod=pick)
    def change_pod(self, entry, pod):
        mover = self.entry(entry)
        self.hall.settle([game for game in self.hall.state.games_out if mover in game.players])
        pods.change_pod(
            mover, one_of((p for p in self.hall.state.pods if mover not in p.members), pod).pod.pk, by=self.by
        )

    @attempt(pod=pick)
    def withdraw(self, pod):
        chosen = one_of((pod for pod in self.hall.state.pods if pod.latest), pod)
        pods.withdraw_round(self.event, chosen.latest.round.pk, by=self.by)

    @attempt()
    def redo_cut(self):
        pods.undo_cut(self.event, by=self.by)

    @attempt(game=pick, kind=st.sampled_from(Sanction.PENALTIES))
    def penalise(self, game, kind):
        chosen = self.game(game)
        conduct.record(chosen.a, kind, "Because.", by=self.by, game_id=chosen.id, amount=2)

    @attempt(sanction=pick)
    def take_back(self, sanction):
        conduct.take_back(one_of(self.event.sanctions.all(), sanction), by=self.by)

    @attempt(entry=pick)
    def fresh_check_in_that_one_misses(self, entry):
        timetable.call_roll(self.event, by=self.by)
        attendance.check_in_everyone(self.event, by=self.by)
        attendance.undo_check_in(self.entry(entry), by=self.by)

    @attempt()
    def finish_and_reopen(self):
        events.finish_event(self.event, by=self.by)
        events.reopen_event(self.event, by=self.by)

    @invariant()
    def the_event_holds_together(self):
        state = self.hall.state
        live = Seat.objects.filter(game__is_void=False, entry__is_spare=False)
        rounds = Counter(live.values_list("entry", "game__round__pod__stage", "game__round__number"))
        assert max(rounds.values(), default=1) == 1
        now = set(Sheet.objects.values_list("pk", flat=True))
        assert self.sheets <= now
        self.sheets = now
        for row in standings(state):
            assert (row.metrics["points"], row.metrics["vp"]) == from_the_sheets(row.entry, row.pod.stage)
        assert next_step(state, None).title

    def teardown(self):
        try:
            if self.hall:
                self.finish()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def finish(self):
        """Doing as the control room says always ends the event."""
        hall = self.hall
        for _ in range(16):
            attendance.check_in_everyone(self.event, by=self.by)
            hall.settle()
            step = next_step(hall.state, None)
            if step.page == "finish":
                break
            if step.page == "poster":  # too few are left to begin with
                hall.add(f"Stand-in {self.event.entries.count()}")
            with suppress(Refusal):
                drafts.publish_rounds(self.event, dict.fromkeys(hall.draft_ids), by=self.by)
            with suppress(Refusal):
                self.draw(publish=True)
        assert step.page == "finish"
        events.finish_event(self.event, by=self.by)
        state = hall.state
        names = {str(pk): entry.name for pk, entry in state.entries.items()}
        assert all(log_sentence(line, names, state.pack) for line in self.event.log.all())
        assert all(why_paired(game, state.pack) for stage in state.stages for game in stage.published_games())


def from_the_sheets(entry, stage):
    """Points and VP from the rows alone, with none of the product's scoring."""
    in_force = Sanction.objects.filter(taken_back_at=None)
    points = -sum(s.amount for s in in_force.filter(entry=entry, kind="points", stage_number=stage.number))
    vp = 0
    confirmed = Game.objects.filter(round__pod__stage=stage, seats__entry=entry, state="confirmed")
    for game in confirmed.select_related("sheet"):
        players = list(game.seats.order_by("side").values_list("entry", flat=True))
        side, sheet = players.index(entry.pk), game.sheet
        if sheet is None or sheet.forfeited:
            if sheet is None or side not in sheet.forfeited:
                points, vp = points + 3, vp + 13
            continue
        taken = [
            sum(s.amount for s in in_force.filter(entry=player, kind="vp", game=game)) for player in players
        ]
        mine, theirs = (max(0, sheet.sides[n].get("vp", 0) - taken[n]) for n in (side, 1 - side))
        if mine == theirs and stage.is_final:
            points += 3 * (side == (taken[0] > taken[1]))
        else:
            points += 3 if mine > theirs else mine == theirs
        vp += mine
    return points, vp


@pytest.fixture
def seeded_draws(monkeypatch):
    """Hypothesis seeds ``random`` for each example, so a day that fails can be played again."""
    monkeypatch.setattr(secrets, "randbits", random.getrandbits)
    monkeypatch.setattr(secrets, "SystemRandom", lambda: random)


@pytest.mark.django_db
@pytest.mark.usefixtures("seeded_draws")
def test_each_repair_can_succeed_in_a_day():
    """The test below takes any refusal for an answer, so it would pass if every repair were refused."""
    random.seed(1)
    day = Day()
    day.begin(players=8, spares=0, final=FINALS[1], played=0, flights=False)
    for other in range(8):
        day.wrong_opponents(game=0, other=other)
    day.pair(publish=True)
    for _ in range(2):
        day.late_entry(missed="loss", play_now=True)
    day.play_on()
    day.withdraw(pod=0)
    day.late_entry(missed="bye", play_now=False)
    for entry in range(8):
        day.change_pod(entry=entry, pod=0)
    for _ in range(3):
        day.redo_cut()
        day.play_on()
    day.the_event_holds_together()
    done = set(day.event.log.filter(action__startswith="repair.").values_list("action", flat=True))
    day.teardown()
    assert done == {
        f"repair.{kind}" for kind in ("as_played", "seated", "made_up", "moved", "withdrawn", "cut_undone")
    }


@pytest.mark.django_db
@pytest.mark.usefixtures("seeded_draws")
@pytest.mark.slow
def test_any_day_of_repairs_holds_together_and_can_be_finished():
    quick = settings(
        max_examples=16,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        database=None,
    )
    run_state_machine_as_test(Day, settings=settings(quick, suppress_health_check=list(HealthCheck)))
