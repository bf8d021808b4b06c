"""Two phones at one table."""

from tests.support.people import follow, press


def sit_down(people, event, *, roster=None):
    """Ada's phone and Marek's, before round 1."""
    phones = []
    for name in ("Ada Okafor", "Marek Novak"):
        entry = event.add(name)
        if roster:
            event.post(f"entries/{entry['id']}/roster/", 201, files={"file": ("team.ros", roster)})
        phones.append(people.phone(entry["link"]))
    return phones


def publish(event, organiser, mission):
    event.pair(publish=False)
    organiser.goto("/e/open/staff/draft/")
    organiser.get_by_label("Mission").select_option(label=mission)
    press(organiser, "Publish")


def column(part, whose):
    return part.get_by_role("group", name=whose, exact=True)


def step_up(where, label, times=1):
    for _ in range(times):
        where.get_by_role("group", name=label, exact=True).get_by_label("One more").click()


def totals(phone):
    return phone.locator("#head [data-total]")


def open_card(*phones):
    for phone in phones:
        follow(phone, "Keep score")


def only_game(event):
    return event.list("rounds/")[0]["games"][0]


def muster(*phones):
    for phone in phones:
        follow(phone, "Muster your team")
        press(phone, "Ready")


def pick(phone, *names):
    for name in names:
        phone.get_by_label(name).first.check()
