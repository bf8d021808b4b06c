"""Events at each point of their day, which between them show every staff form."""

from datetime import UTC, datetime
from decimal import Decimal
from itertools import zip_longest

from exchange.models import UnfinishedErasure
from hall.ceremony.slides import ceremony_of
from pairing.services.arrangements import arrange
from pairing.services.draft_changes import choose_spare_or_bye
from pairing.services.league_rounds import open_round
from pairing.services.repairs.matches import bring_in_team
from pairing.services.repairs.seats import bring_in
from rosters.queries.reports import checked
from rosters.services.catalogues import unpin_catalogue
from rosters.services.handing_in import hand_in_file
from rosters.services.judging import answer, bar_unit
from tableside.models import Call
from tableside.services.calls import call_judge, claim_call
from tests.hall.matches.captains import Captains
from tests.rosters.builders import kill_team_ros
from tests.rosters.catalogues import TEAM_FILES, give_catalogue
from tests.support.cast import Tournament
from tests.support.teams import TeamTournament
from tournament.access import Actor, actor_in
from tournament.models import ClubPack, Role, Staff
from tournament.services.announcements import announce
from tournament.services.awards import give_award
from tournament.services.ceremony import begin_ceremony, position, turn_ceremony
from tournament.services.change import changing
from tournament.services.clocks import pause_clocks, start_clocks
from tournament.services.conduct import record
from tournament.services.criteria import CriterionDetails, save_criterion
from tournament.services.entries import mark_paid
from tournament.services.events import EventDetails, change_details, finish_event, set_table
from tournament.services.soft_marks import judge, leave_out
from tournament.services.soft_rankings import RankingDetails, save_ranking
from tournament.services.staff import invite
from tournament.services.team_attendance import drop_team
from tournament.services.teams import join_team
from tournament.services.timetable import add_flight

PODS = {"first_stage.pod_size": 4, "first_stage.rounds": 3, "final_stage.cut": 0}
KNOCKOUT = {"first_stage.rounds": 1, "final_stage.cut": 4, "final_stage.style": "knockout"}


def before_the_day():
    hall = Tournament(3, slug="before")
    event, by = hall.event, hall.organiser
    hall.drop(hall.add("Gone"))
    mark_paid(hall.add("Away", checked_in=False), paid=True, by=by)
    hall.add("Also away", checked_in=False)
    bar_unit(hand_in_file(hall["P01"], kill_team_ros(), "team.ros", by=hall.judge), 1, "Unpainted.", by=by)
    arrange(event, kind="barred", a=hall["P01"], b=hall["P02"], by=by)
    set_table(event, 2, name="The ruins", out_of_use=False, by=by)
    announce(event, "Lunch.", by=by)
    event.entries.filter(name="P01").update(email="p01@example.org")
    event.mails.create(kind="link", entry=hall["P01"], state="failed", error="Refused.")
    event.questions.create(text="Lunch")
    invite(event, Role.JUDGE, by=by)
    give_award(hall["P02"], "Best painted", by=by)
    return hall


def with_catalogues_and_flights():
    hall = Tournament(4, slug="flights")
    unpin_catalogue(hall.event, give_catalogue(hall, TEAM_FILES[:1]).pk, by=hall.organiser)
    give_catalogue(hall)
    typed = hand_in_file(hall["P01"], b"Hamster 10 pts\nBoy 6 pts\nBoy 6 pts\n", "list.txt", by=hall.judge)
    question = next(finding for finding in checked(hall.event, typed).findings if finding.is_question)
    answer(typed, question.key, True, by=hall.judge)
    morning = add_flight(hall.event, "Morning", datetime(2030, 1, 5, 9, tzinfo=UTC), by=hall.organiser)
    evening = add_flight(hall.event, "Evening", datetime(2030, 1, 5, 18, tzinfo=UTC), by=hall.organiser)
    hall.event.entries.update(flight=morning)
    hall.pair()
    hall.event.entries.filter(pk__in=[hall.add(name).pk for name in "XY"]).update(flight=evening)
    start_clocks(hall.event, [hall.games[0].round.pk], by=hall.organiser)
    pause_clocks(hall.event, [hall.games[0].round.pk], by=hall.organiser)
    return hall


def full_and_closed_with_a_clean_roster():
    hall = Tournament(3, pack="swiss", slug="clean", rules={"points_limit": 100})
    hall.drop(hall["P03"])
    for staff in (hall.organiser, hall.judge):
        other_rules = hall.event.pack.changed({"round_minutes": 60}).model_dump_json()
        ClubPack.objects.create(owner=staff.user, name="League", pack_json=other_rules)
    change_details(hall.event, EventDetails("Winter Open", capacity=2, sign_up_open=False), by=hall.organiser)
    hand_in_file(hall["P01"], b"Captain 60 pts\nGuard 30 pts\n", "list.txt", by=hall.judge)
    return hall


def a_draft():
    hall = Tournament(9, slug="draft", rules=PODS, spares=1)
    hall.pair(publish=False)
    return hall


def a_draft_with_a_bye():
    hall = Tournament(3, pack="swiss", slug="bye", spares=1)
    odd_one = next(game.a for game in hall.pair(publish=False) if game.kind == "spare")
    choose_spare_or_bye(hall.event, odd_one, spare=False, by=hall.organiser)
    return hall


def latecomers():
    hall = Tournament(4, pack="swiss", slug="late", rules={"first_stage.rounds": 3})
    hall.pair()
    for name, missed in (("Bea", "bye"), ("Lou", "loss")):
        bring_in(hall.add(name), missed=missed, play_now=False, by=hall.organiser)
    return hall


def in_play():
    hall = Tournament(9, slug="playing", rules=PODS | {"table.muster_by_phone": True})
    for entry in hall.event.entries.all():
        hand_in_file(entry, kill_team_ros(), "team.ros", by=hall.judge)
    hall.play_rounds(1)
    done, reported, called, *_ = (game for game in hall.pair() if game.b)
    start_clocks(hall.event, [called.round.pk], by=hall.organiser)
    hall.send(done, 12, 3)
    hall.send(reported, 9, 4, by=reported.a)
    call_judge(hall.event, called.id, by=Actor(entry=called.a))
    call_judge(hall.event, reported.id, by=Actor(entry=reported.b))
    claim_call(hall.event, Call.objects.latest("pk").pk, by=hall.organiser)
    record(done.a, "points", "Late.", by=hall.judge, amount=1)
    hall.add("Late")
    return hall


def a_knockout_whose_result_was_reversed():
    hall = Tournament(6, pack="swiss", slug="knockout", rules=KNOCKOUT).play_rounds(2)
    semi_final = hall.games[0]
    hall.pair()
    hall.send(semi_final, *reversed(hall.fresh(semi_final).outcome.vp))
    return hall


def the_last_round_played():
    rules = {"first_stage.rounds": 1, "ranking": ["points", "organiser"]}
    return Tournament(4, pack="swiss", slug="played", rules=rules).play_rounds(1)


def in_a_ceremony():
    hall = Tournament(2, pack="swiss", slug="ceremony", rules={"first_stage.rounds": 1}).play_rounds(1)
    begin_ceremony(hall.event, by=hall.organiser)
    slides = ceremony_of(hall.state).forward.slides
    turn_ceremony(hall.event, slides, seen=position(hall.event), by=hall.organiser)
    return hall


def soft_scores_whose_judges_differ():
    hall = Tournament(2, pack="swiss", slug="soft").play_rounds(1)
    theme = save_criterion(hall.event, CriterionDetails("Theme", "staff", 20), by=hall.organiser)
    save_criterion(hall.event, CriterionDetails("Sportsmanship", "opponent", 5), by=hall.organiser)
    save_ranking(hall.event, RankingDetails("Best general", [("points", Decimal(1))]), by=hall.organiser)
    for by, value in ((hall.judge, 0), (hall.scorekeeper, 20)):
        judge(hall["P01"], theme.pk, Decimal(value), by=by)
    leave_out(hall.event, theme.marks.first().pk, is_left_out=True, by=hall.organiser)
    return hall


def a_league_with_unplayed_games():
    hall = Tournament(
        4, pack="swiss", slug="league", rules={"first_stage.rounds": 3, "league.games": "round_robin"}
    )
    open_round(hall.event, 1, by=hall.organiser)
    return hall


def finished():
    hall = Tournament(2, pack="swiss", slug="finished").play_rounds(1)
    finish_event(hall.event, by=hall.organiser)
    UnfinishedErasure.objects.create(
        event_slug="finished", event_created_at=hall.event.created_at, names=["Gone"]
    )
    return hall


def captains_in_mid_pairing():
    """One captain has also entered boards, which fills in the form for boards from paper."""
    hall = Captains(3, slug="captains").begin().reveal("A1 | B1")
    hall.post(hall["A1"], "boards/", pairs=hall.pairs("A1 B2", "A2 B1", "A3 B3"))
    return hall


def a_match_in_play():
    """Its boards are set, and one team has a reserve."""
    hall = TeamTournament(0, 3, rules={"teams.reserves": 1}, slug="match")
    hall.add_team("A", 4)
    hall.add_team("B", 3)
    hall.pair()
    hall.set_boards()
    return hall


def teams_that_came_late():
    """One has been brought in, one has not, one has dropped, and a latecomer could fill an empty board."""
    hall = TeamTournament(0, 3, slug="late-teams")
    hall.add_team("A", 3)
    short = hall.add_team("B", 2)
    [match] = hall.pair()
    hall.enter_boards(match, list(zip_longest(match.a.available, match.b.available)))
    latecomer = hall.add("B3", faction="")
    with changing(hall.event, hall.organiser) as change:
        join_team(change, short, latecomer)
    bring_in_team(hall.event, hall.add_team("In", 3).pk, missed="loss", play_now=False, by=hall.organiser)
    hall.add_team("Late", 3)
    drop_team(hall.add_team("Gone", 3), by=hall.organiser)
    return hall


def teams_being_made():
    """One team is short and not yet here, one has dropped, one is waiting, and one player has none."""
    hall = TeamTournament(0, 3, slug="teams")
    hall.add("Lone")
    hall.drop(*hall.add_team("Gone", 1).players)
    change_details(hall.event, EventDetails("Winter Open", capacity=3), by=hall.organiser)
    hall.add_team("A", 2, checked_in=False)
    hall.add_team("Waiting", 1)
    return hall


SCENES = (
    before_the_day,
    with_catalogues_and_flights,
    full_and_closed_with_a_clean_roster,
    a_draft,
    a_draft_with_a_bye,
    latecomers,
    in_play,
    a_knockout_whose_result_was_reversed,
    the_last_round_played,
    teams_being_made,
    captains_in_mid_pairing,
    a_match_in_play,
    in_a_ceremony,
    soft_scores_whose_judges_differ,
    a_league_with_unplayed_games,
    teams_that_came_late,
    finished,
)


def two_organisers(hall):
    Staff.objects.filter(event=hall.event, user=hall.judge.user).update(role=Role.ORGANISER)
    hall.judge.user.creates_events = True
    hall.judge.user.save()
    return hall.organiser, actor_in(hall.event, user=hall.judge.user)
