"""A bad ten minutes in the demo: repairs, conduct, paper, the projector and the podium."""

import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.people import follow, press
from tests.support.processes import wait_until

pytestmark = pytest.mark.browser
PAPER_WIDTHS = {"a4": 595, "letter": 612}  # in points


def test_the_demo_from_mid_round_to_the_podium(visitors, laptop, request):
    organiser, judge, player, _, projector = re.findall(r"http\S+", laptop.output("demo"))
    olive, jude, wall, phone = visitors.laptop(), visitors.laptop(), visitors.laptop(), visitors.phone(player)
    for page, link in ((olive, organiser), (jude, judge), (wall, projector)):
        page.goto(link)
    expect(olive.get_by_role("heading", name=re.compile("ready for round 3"))).to_be_visible()
    assert not (laptop.folder / "data").exists()

    announce(visitors, olive, phone, wall)
    penalise(visitors, jude)
    take_a_latecomer(visitors, olive)
    mend_wrong_opponents(visitors, olive)
    print_everything(visitors, olive, request.config.getoption("--screenshots"))
    type_in_slips(visitors, olive)
    end_the_day(visitors, olive, phone)


def announce(visitors, olive, phone, wall):
    follow(olive, "Announce")
    olive.get_by_label("Announcement").fill("A red van is blocking the gate.")
    press(olive, "Announce it")
    visitors.look(olive, "announcements")
    for page in (phone, wall):
        expect(page.get_by_text("A red van is blocking the gate.")).to_be_visible()
    expect(wall.get_by_role("heading", name="Standings")).to_have_count(
        1, timeout=40_000
    )  # it pages by itself
    tables = wall.get_by_text("Your table")
    wait_until(lambda: wall.keyboard.press("ArrowRight") or tables.is_visible(), "the page of tables")
    visitors.look(wall, "projector")


def penalise(visitors, jude):
    follow(jude, "Their conduct")
    expect(jude.get_by_text("Battle round 2 at the hour.")).to_be_visible()
    jude.get_by_label("Record", exact=True).select_option("Points penalty")
    jude.get_by_label("Why").fill("Slow play, after a warning.")
    jude.get_by_label("How many").fill("4")
    press(jude, "Record it")
    expect(jude.get_by_text(re.compile(r"goes from \w+ to 37th|Nobody changes place"))).to_be_visible()
    visitors.look(jude, "preview")
    press(jude, "Apply it")
    visitors.look(jude, "conduct")
    follow(jude, "Standings")
    expect(jude.locator("tr[data-name]").last).to_contain_text("Penalty")


def apply(page, reason):
    page.get_by_label("Reason, for the public log").fill(reason)
    press(page, "Apply it")


def take_a_latecomer(visitors, olive):
    follow(olive, "Players", exact=True)
    olive.get_by_label("Name", exact=True).fill("Lottie Late")
    press(olive, "Add", exact=True)
    expect(olive.get_by_role("heading", name="No game in round 1, 2")).to_be_visible()
    visitors.look(olive, "latecomer")
    press(olive, "Bring them in")
    expect(olive.get_by_text("a loss for Lottie Late").first).to_be_visible()
    apply(olive, "Her train was late.")
    expect(olive.get_by_text("Lottie Late is in.")).to_be_visible()


def mend_wrong_opponents(visitors, olive):
    tiles = olive.locator(".mh-pod", has_text="Pod A").locator("a.mh-tile")
    expect(tiles.nth(1).locator("bdi")).to_have_count(2)
    (a, _), (b, bs_opponent) = (tiles.nth(n).locator("bdi").all_inner_texts() for n in (0, 1))
    follow(olive, "Repairs")
    olive.get_by_label("This player").select_option(label=a)
    olive.get_by_label("sat in the seat of").select_option(label=b)
    press(olive, "Record the games as played")
    expect(olive.get_by_text(f"table 2: {a} v {bs_opponent}.")).to_be_visible()
    apply(olive, "They misread the wall.")
    expect(tiles.nth(1)).to_contain_text(a)
    follow(olive, "Timetable")
    follow(olive, "Copy or delete")


def print_everything(visitors, olive, folder):
    words = {"by-name": "Amara Diallo", "by-table": "Hold the Terminals", "slips": "Maxed secondaries"}
    words |= {"cards": "Keep it to yourself", "standings": "(penalty)", "pack": "3 to 20 models"}
    for what, expected in words.items():
        for paper, width in PAPER_WIDTHS.items():
            olive.goto(f"/e/demo/staff/print/{what}/?paper={paper}")
            pdf = olive.pdf(prefer_css_page_size=True, path=folder and Path(folder) / f"{what}-{paper}.pdf")
            pages = PdfReader(io.BytesIO(pdf)).pages
            text = "".join("".join(page.extract_text().split()) for page in pages)
            assert abs(pages[0].mediabox.width - width) < 2
            assert expected.replace(" ", "") in text
            assert "Controlroom" not in text


def type_in_slips(visitors, olive):
    """With the keyboard alone."""
    follow(olive, "Control room")
    follow(olive, "Paper slips")
    olive.wait_for_load_state()
    while (plates := olive.locator(".mh-tile .mh-plate")).count():
        table = plates.first.text_content().split()[-1]
        expect(olive.get_by_label("Table on the slip")).to_be_focused()
        olive.keyboard.type(f"{table}\n")
        expect(olive.get_by_label("Total VP").first).to_be_focused()
        olive.wait_for_load_state()
        for keys in ("14", "1", "", "9", "0"):
            olive.keyboard.type(keys)
            olive.keyboard.press("Enter" if keys == "0" else "Tab")
        expect(olive.get_by_text(f"The result of table {table} is saved.")).to_be_visible()


def end_the_day(visitors, olive, phone):
    follow(olive, "Control room")
    follow(olive, "Awards")
    olive.get_by_label("Award", exact=True).fill("Best painted")
    olive.get_by_label("Goes to").select_option(label="Ivy Chen")
    press(olive, "Give it")
    visitors.look(olive, "awards")
    follow(olive, "Control room")
    press(olive, "Finish the event early")
    press(olive, "Go on anyway")
    follow(phone, "See the final ranking")
    follow(phone, "Find me")
    expect(phone.locator("tr.is-marked")).to_be_in_viewport()
    follow(phone, "Podium and awards")
    expect(phone.locator(".mh-podium li")).to_have_count(3)
    visitors.look(phone, "podium")
    follow(phone, "Best painted")
    expect(phone.get_by_role("heading", name="Ivy Chen")).to_be_visible()
