"""The roster editor on a phone, and the judge's desk."""

import io
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rosters.bsdata import read_catalogues
from tests.rosters.builders import TEAM, Model, kill_team_ros
from tests.rosters.catalogues import OLD_POINTS, points_zip
from tests.support.people import follow, press

pytestmark = pytest.mark.browser
FIXTURES = Path(__file__).parents[1] / "rosters"
CATALOGUES = [
    FIXTURES / "checks" / "fixtures" / name for name in ("team.gst", "team-library.cat", "team.cat")
]


def test_a_player_types_a_roster_from_the_catalogue_and_a_judge_works_by_keyboard(people):
    event, olive = people.organiser_of()
    catalogue = read_catalogues(path.read_bytes() for path in CATALOGUES)
    faction = catalogue.factions[0]
    model = catalogue.choices(faction)[0]
    follow(olive, "Set-up")
    follow(olive, "Catalogues")
    olive.get_by_label("Catalogue files").set_input_files(FIXTURES / "checks" / "fixtures" / "army.gst")
    press(olive, "Upload")
    expect(olive.get_by_role("alert")).to_contain_text("not for Kill Team 2019")
    olive.get_by_label("Catalogue files").set_input_files(CATALOGUES)
    press(olive, "Upload")
    expect(olive.get_by_role("list", name="In use at this event")).to_contain_text("3 files")
    people.look(olive, "catalogues")

    ada = people.phone(event.add("Ada", faction=faction)["link"])
    follow(ada, "Hand in your roster")
    follow(ada, "No file? Type it in")
    expect(ada.locator("#choices option").first).to_be_attached()
    lines = ada.locator("#lines [data-line]")
    lines.first.get_by_label("Name").fill(model.name)
    expect(lines.first.get_by_label("Points")).to_have_value(str(model.points))
    for _ in range(3):
        lines.first.get_by_role("button", name="Copy").click()
    lines.nth(1).get_by_role("button", name="Remove").click()
    expect(ada.get_by_text(f"3 models · {3 * model.points} points")).to_be_visible()
    expect(ada.get_by_text("No model is a Leader")).to_be_visible()
    lines.last.get_by_label("Specialism").select_option("Leader")
    expect(ada.get_by_text("No model is a Leader")).to_have_count(0)
    press(ada, "Add a model")
    lines.last.get_by_label("Name").fill("Clockwork Hamster")
    expect(lines.last.get_by_text("does not have Clockwork Hamster")).to_be_visible()
    people.look(ada, "editor")
    ada.reload()
    expect(ada.get_by_text("What you typed is back")).to_be_visible()
    expect(ada.get_by_text(f"4 models · {3 * model.points} points")).to_be_visible()
    press(ada, "Hand it in")
    expect(lines.last.get_by_text("Give its points")).to_be_visible()
    lines.last.get_by_label("Points").fill("4")
    press(ada, "Hand it in")
    expect(ada.get_by_text("A judge has to look at it")).to_be_visible()

    follow(olive, "Rosters", exact=True)
    expect(olive.get_by_role("heading", name="Ada")).to_be_visible()
    olive.wait_for_load_state()
    olive.keyboard.press("r")
    olive.keyboard.type("No hamsters.\n")
    expect(ada.get_by_text("No hamsters.")).to_be_visible()
    follow(ada, "Fix your roster")
    expect(ada.get_by_text("What you typed is back")).to_be_hidden()
    lines.last.get_by_role("button", name="Clockwork Hamster").click()
    lines.last.get_by_role("button", name="Remove").click()
    press(ada, "Hand it in")
    follow(olive, "Check the first")
    expect(olive.get_by_text("Removed: Clockwork Hamster")).to_be_visible()
    olive.get_by_text("Bar a model").click()
    olive.get_by_label("Why it is barred").fill("No arms.")
    press(olive, "Bar it")
    expect(ada.get_by_text("Barred: No arms.")).to_be_visible()
    people.look(olive, "judge-changes")
    press(olive, "Lift the bar")
    expect(olive.get_by_text("is barred:")).to_have_count(0)
    olive.wait_for_load_state()
    olive.keyboard.press("a")
    expect(olive.get_by_text("Every roster is approved.")).to_be_visible()

    armed = Model(
        "Tomb Drone", wargear=(("Arc rifle of the ninth dynasty", 1), ("Grave blade", 0), ("Scarab pouch", 0))
    )
    full = [TEAM[0], *(Model(f"{armed.name} {n}", wargear=armed.wargear) for n in range(19))]
    bo = event.add("Bo", faction="Necrons")
    event.post(f"entries/{bo['id']}/roster/", 201, files={"file": ("bo.ros", kill_team_ros(models=full))})
    olive.goto(f"/e/open/rosters/{bo['id']}/")
    assert [len(PdfReader(io.BytesIO(olive.pdf(format=paper))).pages) for paper in ("A4", "Letter")] == [1, 1]


def test_a_pasted_sigmar_list_is_checked_and_can_be_mended_in_the_editor(people):
    event, olive = people.organiser_of("contest-of-generals", points_limit=750)
    bo = people.phone(event.add("Bo")["link"])
    follow(bo, "Hand in your roster")
    bo.get_by_label("Or paste it").fill(
        (FIXTURES / "readers" / "fixtures" / "app-short-b.txt").read_text("utf-8")
    )
    press(bo, "Hand it in")
    expect(bo.get_by_text("This roster is not legal.")).to_be_visible()
    people.look(bo, "roster-sigmar")
    units = bo.locator("#roster tbody tr .mh-wargear").count()
    follow(bo, "Fix your roster")
    expect(bo.locator("#summary")).to_contain_text("Not legal")
    assert units > 2
    expect(bo.locator("#lines [data-line]").nth(units - 1)).to_be_attached()
    people.look(bo, "editor-sigmar")
    follow(olive, "Rosters", exact=True)
    follow(olive, "All rosters")

    event.add("Zed")
    follow(olive, "Rosters", exact=True)
    olive.wait_for_load_state()
    olive.keyboard.press("a")
    expect(olive.get_by_text("To approve it anyway, say why")).to_be_visible()
    olive.get_by_label("Note to the player").fill("Agreed beforehand.")
    people.look(olive, "judge-approving")
    olive.keyboard.press("Enter")
    expect(olive.get_by_text("Approved: Bo.")).to_be_visible()
    olive.wait_for_load_state()
    olive.keyboard.type("/zed\n")
    expect(olive.get_by_role("heading", name="Zed")).to_be_visible()


def test_catalogue_choice_replaces_the_ticks_and_reinforcing_multiplies_its_cost(people):
    event, olive = people.organiser_of("contest-of-generals")
    files = sorted((FIXTURES / "checks" / "fixtures").glob("army*"))
    catalogue = read_catalogues(path.read_bytes() for path in files)
    choices = catalogue.choices(catalogue.factions[0])
    leader = next(choice for choice in choices if "leader" in choice.roles)
    troops = next(choice for choice in choices if choice.roles == ("battleline",))
    follow(olive, "Set-up")
    follow(olive, "Catalogues")
    olive.get_by_label("Catalogue files").set_input_files(files)
    press(olive, "Upload")
    expect(olive.get_by_role("list", name="In use at this event")).to_be_visible()
    bo = people.phone(event.add("Bo", faction=catalogue.factions[0])["link"])
    follow(bo, "Hand in your roster")
    follow(bo, "No file? Type it in")
    expect(bo.locator("#choices option").first).to_be_attached()
    line = bo.locator("#lines [data-line]").first

    line.get_by_label("Name").fill(leader.name)
    expect(line.get_by_label("Leader", exact=True)).to_be_checked()
    line.get_by_label("Name").fill(troops.name)
    expect(line.get_by_label("Leader", exact=True)).not_to_be_checked()
    line.get_by_text("More").press("Enter")
    for tick, times in (("Reinforced once", 2), ("Reinforced twice", 3), ("Reinforced twice", 1)):
        line.get_by_label(tick).click()
        expect(line.get_by_label("Points")).to_have_value(str(troops.points * times))
    people.look(bo, "editor-open-line")

    beside = bo.context.new_page()
    beside.goto(event.add("Cy")["link"])
    press(beside, "Change to Cy")
    line.get_by_label("Name").fill(leader.name)
    expect(bo.locator("#summary")).to_contain_text("This phone has changed to Cy.")


def test_an_organiser_uploads_a_points_list_and_a_judge_answers_its_question(people):
    event, olive = people.organiser_of("warhammer-40k")
    follow(olive, "Set-up")
    follow(olive, "Catalogues")
    zipped = {"name": "points.zip", "mimeType": "application/zip", "buffer": points_zip()}
    olive.get_by_label("Catalogue files").set_input_files(zipped)
    press(olive, "Upload")
    expect(olive.get_by_role("list", name="In use at this event")).to_contain_text("points 1.0")
    people.look(olive, "catalogues-in-use")

    ada = people.phone(event.add("Ada", faction="Necrons")["link"])
    follow(ada, "Hand in your list")
    ada.get_by_label("Or paste it").fill(OLD_POINTS)
    press(ada, "Hand it in")
    expect(ada.get_by_text("A judge has to look at it")).to_be_visible()
    people.look(ada, "list-with-a-question")

    follow(olive, "Lists", exact=True)
    people.look(olive, "judge-question")
    press(olive, "In order")
    expect(olive.get_by_text("1 question answered")).to_be_visible()
    press(olive, "Approve", exact=True)
    expect(ada.get_by_text("Approved by a judge.")).to_be_visible()
    expect(ada.get_by_text("For the judge")).to_have_count(0)
