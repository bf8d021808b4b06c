import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from exchange.services.erasing import erase_entry
from tests.hall.test_access import TABLE
from tests.support.cast import Tournament
from tests.support.forms import form_in, form_on, notices
from tournament.keys import new_key
from tournament.models import Answer, Event
from tournament.queries.questions import answers_of
from tournament.services.copying import copy_event
from tournament.services.entries import mark_paid
from tournament.services.event_pages import change_page
from tournament.services.events import finish_event
from tournament.services.questions import QuestionDetails, add_question, change_answers, change_question

pytestmark = pytest.mark.django_db
JSON, SECRET = "application/json", "coeliac-4471"


@pytest.fixture
def hall():
    hall = Tournament(["Bo"], pack="swiss")
    hall.lunch, hall.team, hall.rules = (
        add_question(hall.event, details, by=hall.organiser).pk
        for details in (
            QuestionDetails("Lunch", "choice", ["Pie", "Salad"], is_required=True),
            QuestionDetails("Team"),
            QuestionDetails("Photos are fine", "tick"),
        )
    )
    return hall


def boxes(answers):
    return {f"answer-{pk}": value for pk, value in answers.items()}


def test_the_organiser_adds_rewords_and_removes_questions_in_set_up():
    hall = Tournament(["Ann"])
    browser, url = hall.browser(hall.organiser), hall.url("staff/settings/")
    lunch = {"question-new0-text": "Lunch", "question-new0-kind": "choice", "question-new0-options": "Pie"}
    assert "needs from 2 to 30 choices" in form_on(browser, url, "Save").typed(**lunch).send(browser).text
    lunch["question-new0-options"] = " Pie \r\n\r\nSalad\r\nPie"
    second = form_on(browser, url, "Add a question").typed(**lunch).send(browser)
    form_in(second, "Save").typed(**{"question-new1-text": "Number"}).send(browser)
    one, two = hall.event.questions.all()
    assert [(q.text, q.kind, q.choices) for q in (one, two)] == [
        ("Lunch", "choice", ["Pie", "Salad"]),
        ("Number", "text", []),
    ]
    change_answers(hall["Ann"], {one.pk: "Pie", two.pk: "7"}, by=hall.judge)
    assert "Remove it and its 1 answer" in browser.get(url).text
    typed = {f"question-{one.pk}-text": "Lunch on Sunday", f"question-{two.pk}-remove": "on"}
    form_on(browser, url, "Save").typed(**typed).send(browser)
    assert (hall.event.questions.get().text, answers_of(hall["Ann"])) == ("Lunch on Sunday", {one.pk: "Pie"})
    copy = copy_event(hall.event, "Spring", by=hall.organiser)
    assert (copy.questions.get().choices, Answer.objects.count()) == (["Pie", "Salad"], 1)


def test_answers_are_given_at_sign_up_and_changed_by_the_player_and_the_desk(hall):
    phone, desk = hall.browser(), hall.browser(hall.scorekeeper)
    form = form_on(phone, hall.url(), "Sign up").typed(name="Ann", **boxes({hall.rules: "on"}))
    assert (form.send(phone).status_code, hall.event.entries.count()) == (400, 1)
    form.typed(**boxes({hall.lunch: "Pie"})).send(phone)
    ann = hall["Ann"]
    assert answers_of(ann) == {hall.lunch: "Pie", hall.rules: "✓"}
    change_question(
        hall.event, hall.lunch, QuestionDetails("Lunch", "choice", ["Soup", "Salad"]), by=hall.organiser
    )
    own = form_on(phone, hall.url("me/details/"), "Save")
    form_on(desk, hall.url(f"staff/players/{ann.pk}/"), "Save").typed(**boxes({hall.team: "Reds"})).send(desk)
    own.typed(**boxes({hall.rules: []})).send(phone)  # from a page that is stale by now
    assert answers_of(ann) == {hall.lunch: "Pie", hall.team: "Reds"}
    assert "Lunch No answer: 1 · Pie: 1" in notices(desk, desk.get(hall.url("staff/players/"))).replace(
        "Pie: 1 · No answer: 1", "No answer: 1 · Pie: 1"
    )
    assert "Changed the answers of" in desk.get(hall.url("log/")).text


def test_the_api_takes_answers_and_a_bad_one_makes_no_entry(hall):
    api, url = hall.api(), hall.api_url("entries/")
    assert [one["text"] for one in api.get(hall.api_url("questions/")).json()["results"]][:2] == [
        "Lunch",
        "Team",
    ]
    good = {hall.lunch: "Pie"}
    bad = [{}, {hall.lunch: "Cake"}, good | {0: "x"}, good | {"x": "x"}, good | {hall.rules: "no"}]
    bad += [good | {hall.team: value} for value in (True, "x" * 301, "a\0b", ["x"], None)]
    assert {api.post(url, {"name": "Ann", "answers": one}, JSON).status_code for one in bad} == {400}
    assert hall.event.entries.count() == 1
    made = api.post(url, {"name": "Ann", "answers": good | {hall.team: 7}}, JSON).json()
    own = hall.api(hall["Ann"]).post(f"{url}{made['id']}/answers/", {"answers": {hall.rules: True}}, JSON)
    assert own.json() == {"answers": {str(hall.lunch): "Pie", str(hall.team): "7", str(hall.rules): True}}
    assert hall.api(hall.judge).post(url, {"name": "Walk-in"}, JSON).status_code == 201
    for _ in range(2):
        hall.api(hall.organiser).post(hall.api_url("questions/"), {"text": "Number"}, JSON)
    assert hall.event.questions.count() == 4


def test_answers_are_exported_as_text_and_the_export_still_imports(hall):
    change_answers(hall["Bo"], {hall.lunch: "Pie", hall.team: "=1+1"}, by=hall.judge)
    export = hall.api(hall.scorekeeper).get(hall.api_url("exports/entries.csv")).getvalue()
    rows = list(csv.reader(io.StringIO(export.decode("utf-8-sig"))))
    assert [row[-3:] for row in rows] == [["Lunch", "Team", "Photos are fine"], ["Pie", "'=1+1", "No"]]
    other = Tournament(slug="other", pack="swiss")
    file = SimpleUploadedFile("entries.csv", export)
    other.api(other.organiser).post(other.api_url("entries/import/"), {"file": file})
    assert list(other.event.entries.values_list("name", "club")) == [("Bo", "")]


def test_no_page_gives_an_answer_or_an_address_to_a_stranger_or_an_opponent(hall):
    ann = hall.add("Ann")
    change_answers(ann, {hall.team: SECRET}, by=hall.judge)
    hall.event.entries.filter(pk=ann.pk).update(email=f"{SECRET}@example.org")
    Event.objects.update(entrants_public=True, listed=True)
    paths = {
        "/" + route.replace("<slug>", "open").replace("<entry_id>", str(ann.pk)).replace("<name>", name)
        for route in TABLE
        for name in ("entries.csv", "standings.csv", "games.csv")
    }
    paths = {path for path in paths if "<" not in path and "/open/" in path and "stream" not in path} | {"/"}

    def telling(who, among=paths):
        clients = hall.browser(who), hall.api(who)
        return {p for p in among if SECRET.encode() in clients[p.startswith("/api/")].get(p).getvalue()}

    own = {hall.url("me/details/"), hall.api_url(f"entries/{ann.pk}/answers/")}
    assert telling(ann, own) == own
    assert telling(None) == set()
    hall.play_rounds(1)
    finish_event(hall.event, by=hall.organiser)
    assert telling(hall["Bo"]) == set()
    assert SECRET not in str(list(hall.event.log.values()))
    erase_entry(ann, by=hall.organiser)
    assert not Answer.objects.exists()


@pytest.mark.parametrize(
    ("times", "sentence"),
    [
        ({"sign_up_opens_at": "2090-06-01T17:00Z"}, "Sign-up opens on Thursday 1 June 2090, 18:00 BST."),
        ({"sign_up_closes_at": "2020-01-05T17:00Z"}, "Sign-up closed on Sunday 5 January 2020, 17:00 GMT."),
    ],
)
def test_outside_its_times_only_staff_can_sign_a_player_up(times, sentence):
    hall, typed = Tournament(), {"name": "Ann", "faction": "Orks", "request_id": new_key()}
    Event.objects.update(time_zone="Europe/London")
    assert hall.api(hall.organiser).patch(hall.api_url(), times, JSON).status_code == 200
    assert all(sentence in hall.browser().get(hall.url(page)).text for page in ("", "about/"))
    assert sentence in hall.browser().post(hall.url(), typed).text
    refused = hall.api().post(hall.api_url("entries/"), typed)
    assert (refused.status_code, sentence in refused.text, hall.event.entries.count()) == (409, True, 0)
    assert "Change the times" in hall.browser(hall.organiser).get(hall.url("staff/players/")).text
    assert hall.api(hall.judge).post(hall.api_url("entries/"), typed).status_code == 201


def test_sign_up_is_open_between_its_times_which_must_be_in_order():
    hall, now, hour = Tournament(), timezone.now(), timedelta(hours=1)
    for opens, closes, status in ((now + hour, now - hour, 400), (now - hour, now + hour, 200)):
        times = {"sign_up_opens_at": opens, "sign_up_closes_at": closes}
        assert hall.api(hall.organiser).patch(hall.api_url(), times, JSON).status_code == status
    assert "Sign-up closes on" in hall.browser().get(hall.url()).text
    assert hall.api().post(hall.api_url("entries/"), {"name": "Ann"}).status_code == 201


def test_a_player_sees_what_is_still_to_do(hall):
    Event.objects.update(roster_deadline=datetime(2090, 6, 1, 17, tzinfo=UTC))
    change_page(hall.event, fee="£15", ticket_link="https://tickets.example.org/", by=hall.organiser)
    phone = hall.browser(bo := hall["Bo"])
    page = phone.get(hall.url("me/"))
    for words in (
        "Deadline: Thursday 1 June 2090, 17:00 UTC.",
        "£15 Not marked as paid",
        "1 question to answer",
    ):
        assert words in notices(phone, page)
    assert 'href="https://tickets.example.org/"' in page.text
    mark_paid(bo, paid=True, by=hall.judge)
    refreshed = phone.get(hall.url("me/"), headers={"X-Live": "1", "If-None-Match": page["ETag"]})
    assert (refreshed.status_code, "tickets.example.org" in refreshed.text) == (200, False)
