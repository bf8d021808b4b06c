"""How long a large event's heaviest work keeps another event waiting: ``python -m benchmarks.long_work``.

It runs on SQLite, where all events share one lock. A second process writes to a small event all the while.
"""

import io
import multiprocessing
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

import click

from benchmarks.imports import as_csv
from benchmarks.pairing_job import settle
from benchmarks.roster_desk import army
from musterhall.startup import migrate, start_django

ROUNDS = 2
WRITE_EVERY_SECONDS = 0.05


def keep_writing(asker: Connection) -> None:
    """Writes to the small event. Whenever it is asked, it sends its longest write since the last time."""
    start_django()
    from tournament.access import Actor
    from tournament.models import Event
    from tournament.services.change import changing

    event, longest = Event.objects.get(slug="small"), 0.0
    while True:
        if asker.poll(WRITE_EVERY_SECONDS):
            asker.recv()
            asker.send(longest)
            longest = 0.0
        start = perf_counter()
        with changing(event, Actor()) as change:
            change.refresh_standings()
        longest = max(longest, perf_counter() - start)


@contextmanager
def small_event_in_play() -> Iterator[Callable[[], float]]:
    """Gives a function that returns the longest write since it was last called."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    writer = context.Process(target=keep_writing, args=(theirs,), daemon=True)
    writer.start()
    theirs.close()

    def longest() -> float:
        ours.send(None)
        return float(ours.recv())

    try:
        yield longest
    finally:
        writer.kill()
        writer.join()


class Organiser:
    """Does each piece of work on a large event through its page, and then runs any job that was started."""

    def __init__(self, players: int) -> None:
        from django.test import Client

        from rulepacks.shipped import shipped_pack
        from tournament.access import actor_in
        from tournament.services.accounts import issue_token, reset_organiser
        from tournament.services.events import EventDetails, create_event

        user = reset_organiser(email="olive@example.org", password="a long walk to table nine")
        pack = shipped_pack("swiss").changed({"points_limit": 2000})
        create_event(EventDetails("Small"), pack, user=user)
        self._event = create_event(EventDetails("Large"), pack, user=user)
        self._players, self._by = players, actor_in(self._event, user=user)
        self._browser = Client(headers={"Host": "localhost", "Authorization": f"Bearer {issue_token(user)}"})
        self._browser.force_login(user)

    def _get(self, path: str) -> Any:
        response = self._browser.get(f"/e/large/staff/{path}", follow=True)
        assert response.status_code == 200, path
        return response

    def _post(self, path: str, **form: object) -> None:
        assert self._browser.post(path, form).status_code == 302, path

    def import_sign_ups(self) -> None:
        sent = {"file": io.BytesIO(as_csv(self._players)), "checked_in": True}
        assert self._browser.post("/api/v1/events/large/entries/import/", sent).json()["added"]

    def play(self) -> None:
        """Gives everyone a list of 20 units, and plays the first rounds. It is not timed."""
        from pairing.services.jobs import request_pairing, run_queued
        from rosters.models import RosterVersion
        from rosters.readers import read_roster, roster_to_json

        read = [roster_to_json(read_roster(army(n))) for n in range(10)]
        self._event.entries.update(faction="Necrons")
        RosterVersion.objects.bulk_create(
            RosterVersion(entry=entry, number=1, roster=read[n % 10])
            for n, entry in enumerate(self._event.entries.all())
        )
        for number in range(1, ROUNDS + 1):
            request_pairing(self._event, by=self._by, publish=True, force=True)
            run_queued()
            if number < ROUNDS:
                settle(Random(number))

    def check_rosters(self) -> None:
        from rosters.models import CheckJob
        from rosters.services.reports import CHECKS, check_again

        check_again(self._event)
        while self._event.check_jobs.filter(state__in=CheckJob.ACTIVE).exists():
            CHECKS.run_queued()

    def approve_clean(self) -> None:
        [clean] = re.findall(r'name="version"\s+value="(\d+ [\d ]+)"', self._get("rosters/").text)
        self._post("/e/large/staff/rosters/approve/", version=clean)

    def print_cards(self) -> None:
        self._get("print/cards/")

    def print_slips(self) -> None:
        self._get("print/slips/")

    def download_archive(self) -> None:
        self._archive = b"".join(self._get("settings/data/archive/").streaming_content)

    def import_archive(self) -> None:
        from musterhall.jobs import KINDS
        from tournament.models import Event

        self._post("/import/", file=io.BytesIO(self._archive), slug="copy")
        for kind in KINDS:
            kind.run_queued()
        assert Event.objects.get(slug="copy").entries.count() == self._players

    def erase_a_name(self) -> None:
        page = "settings/data/erase/"
        found = self._browser.post(f"/e/large/staff/{page}", {"names": "Ann Lee", "action": "look"}).text
        hidden = dict(re.findall(r'name="(seen|searched)"\s+value="(\w+)"', found))
        self._post(f"/e/large/staff/{page}", names="Ann Lee", action="erase", **hidden)

    def delete_event(self) -> None:
        from exchange.services.clearing import clear_hidden_events

        self._post("/e/large/staff/settings/copy/", action="delete", typed_name="Large")
        clear_hidden_events()


@click.command()
@click.option("--players", default=5_000, show_default=True)
def main(players: int) -> None:
    with TemporaryDirectory() as folder:
        os.environ.update(MUSTERHALL_DATA_DIR=folder, MUSTERHALL_PUBLIC_URL="", DATABASE_URL="", REDIS_URL="")
        start_django()
        migrate()
        organiser = Organiser(players)
        with small_event_in_play() as longest_write:

            def measure(name: str, work: Callable[[], None]) -> None:
                longest_write()
                start = perf_counter()
                work()
                taken, wait = perf_counter() - start, longest_write()
                print(f"| {name} | {taken:.1f} | {wait:.2f} | {wait / taken:.0%} |", flush=True)

            print("| Work | Takes, s | Another event's longest write, s | Share |\n|---|---|---|---|")
            measure("Nothing", lambda: sleep(1))
            measure("Importing a sign-up sheet", organiser.import_sign_ups)
            organiser.play()
            measure("Checking every roster", organiser.check_rosters)
            measure("Approving the clean rosters", organiser.approve_clean)
            measure("A page of QR cards", organiser.print_cards)
            measure("Result slips", organiser.print_slips)
            measure("Downloading an archive", organiser.download_archive)
            measure("Importing that archive", organiser.import_archive)
            measure("Finding a name, and erasing it", organiser.erase_a_name)
            measure("Deleting the event", organiser.delete_event)


if __name__ == "__main__":
    main()
