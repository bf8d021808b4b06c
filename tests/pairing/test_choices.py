"""The organiser's pairing choices in whole events, with what the draft says of them."""

import pytest

from hall.rounds.draft_review import draft_review
from hall.rounds.reasons import why_paired
from pairing import engine
from pairing.queries.readiness import stale_drafts
from pairing.services.draft_changes import swap_players
from rulepacks.pack import parse_pack
from rulepacks.shipped import shipped_pack
from tests.support.cast import Tournament, pairs
from tournament.errors import Forbidden, Warned
from tournament.models import Entry
from tournament.services.seeds import set_seeds

pytestmark = pytest.mark.django_db
SIDES = {"pairing.sides": ["Loyalist", "Traitor"]}


def reasons(hall):
    return {why_paired(game, hall.event.pack).translate({0x2068: None, 0x2069: None}) for game in hall.games}


def replays(hall):
    made = engine.draw(engine.from_file(hall.games[0].round.draw.file))
    return [(pair.a, pair.b) for pair in made.pairs] == [
        (str(g.a.pk), str(g.b.pk)) for g in hall.games if g.b
    ]


def test_an_event_ranked_by_wins_pairs_winners_with_winners():
    hall = Tournament(8, pack="twenty-nil", rules={"ranking": ["wins", "points"]})
    winners = set()
    for game, margin in zip(hall.pair(), (90, 40, 20, 7), strict=True):
        hall.send(game, margin, 0)
        winners.add(game.a)
    assert all((game.a in winners) == (game.b in winners) for game in hall.pair(publish=False))
    assert [line.bracket for line in draft_review(hall.state).lines] == ["1 win"] * 2 + ["0 wins"] * 2
    assert replays(hall)


def test_brackets_follow_the_ranking_unless_the_pack_says_otherwise():
    data = shipped_pack("swiss").model_dump(mode="json") | {"ranking": ["record", "vp"]}
    assert parse_pack(data).pairing.by == ("points",)
    by_record = parse_pack(data | {"pairing": {}})
    assert by_record.pairing.by == ("record",)
    assert by_record.changed({"scoring.twenty_nil": True}).pairing.by == ("points",)


def test_record_then_win_path_gives_its_reason():
    hall = Tournament(8, pack="swiss", rules={"pairing.by": ["record", "win_path"]}).play_rounds(2)
    hall.pair()
    assert all(sentence.endswith("who are level on win path.") for sentence in reasons(hall))
    assert replays(hall)


def test_down_the_table_follows_the_standings():
    hall = Tournament(8, pack="swiss", rules={"pairing.within": "neighbours"})
    for number, game in enumerate(hall.pair()):
        hall.send(game, 20 + number, number)
    order = [row.entry.name for row in hall.standings]
    assert pairs(hall.pair()) == {frozenset(order[n : n + 2]) for n in range(0, 8, 2)}
    assert (
        f"{order[0]} and {order[1]} meet because the players on 3 points are paired down the table."
        in reasons(hall)
    )


def test_round_one_by_seeds():
    hall = Tournament(["Ann", "Bo", "Cy", "Di", "Ed"], pack="swiss", rules={"pairing.first_round": "halves"})
    seeds = {hall[name].pk: seed for seed, name in enumerate(["Di", "Cy", "Bo", "Ann"], 1)}
    with pytest.raises(Forbidden):
        set_seeds(hall.event, seeds, by=hall.judge)
    set_seeds(hall.event, seeds, by=hall.organiser)
    hall.pair(publish=False)
    assert reasons(hall) == {
        "Round 1 is paired by seeds, top half against bottom half: Di has seed 1 and Bo has seed 3.",
        "Round 1 is paired by seeds, top half against bottom half: Cy has seed 2 and Ann has seed 4.",
        "Ed has a bye, a win with their own mean VP: "
        "there is an odd number of players, and nobody is seeded lower.",
    }
    assert (False, "1 player without a seed") in draft_review(hall.state).checks
    assert replays(hall)
    set_seeds(hall.event, {hall["Ed"].pk: 1}, by=hall.organiser)
    assert stale_drafts(hall.state)


def test_sides_are_chosen_at_sign_up_and_then_meet():
    hall = Tournament(pack="swiss", rules=SIDES)
    assert hall.browser().post(hall.url(), {"name": "Nobody", "request_id": "n" * 32}).status_code == 400
    for number in range(6):
        hall.browser().post(
            hall.url(), {"name": f"P{number}", "side": 1 + number % 2, "request_id": f"{number}" * 32}
        )
    Entry.objects.update(checked_in=True)
    hall.play_rounds(2)
    one, other, _third = hall.pair(publish=False)
    assert all(game.a.side != game.b.side for game in hall.state.stages[0].published_games())
    assert replays(hall)
    with pytest.raises(Warned, match="on the same side"):
        swap_players(
            hall.event, one.a, next(e for e in other.players if e.side != one.a.side), by=hall.organiser
        )


def test_the_api_takes_a_side_by_name():
    hall = Tournament(pack="swiss", rules=SIDES)

    def send(side):
        return hall.api().post(hall.api_url("entries/"), {"name": "Ann", "side": side}, "application/json")

    assert (send("Xenos").status_code, send("traitor").json()["side"]) == (400, "Traitor")


def test_sides_and_seeds_are_out_of_sight_otherwise():
    hall = Tournament(["Ann"], pack="swiss")
    for path in ("staff/players/", f"staff/players/{hall['Ann'].pk}/"):
        page = hall.browser(hall.organiser).get(hall.url(path)).text
        assert ('name="club"' in page, 'name="side"' in page, 'name="seed"' in page) == (True, False, False)
