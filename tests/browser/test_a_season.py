import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_organiser_makes_a_season_from_a_sheet(people):
    _event, page = people.organiser_of("swiss")
    page.wait_for_url("**/staff/")
    page.goto("/")
    page.get_by_role("link", name="Seasons").click()
    page.get_by_role("link", name="New season").click()
    page.get_by_label("Name", exact=True).fill("Club year")
    page.get_by_label("Web address").fill("year")
    page.get_by_label("Results that count").fill("1")
    page.get_by_role("button", name="Create the season").click()
    page.get_by_role("button", name="Add the event").click()
    page.get_by_role("button", name="Remove").wait_for()
    people.look(page, "season-manage")
    page.get_by_role("link", name="Import results").click()
    page.get_by_label("Or paste lines").fill("Event,Place,Name\nMay,1,Ann\nMay,2,Bo\nJune,1,Ann")
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Nothing is imported yet").wait_for()
    people.look(page, "season-preview")
    page.get_by_role("button", name="Import").click()
    page.get_by_text("Ann", exact=True).click()
    expect(page.get_by_text("Not counted")).to_be_visible()
    people.look(page, "season-table")
    page.get_by_role("link", name="Factions").click()
    expect(page.get_by_role("heading", name="Factions")).to_be_visible()
