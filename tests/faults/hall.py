"""An event that is played while things break, and what must hold of it afterwards."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.support.processes import PASSWORD
from tests.support.remote import RemoteEvent


class Hall(RemoteEvent):
    def __init__(self, installation, token, players, slug="open"):
        super().__init__(installation.url, token, slug)
        self.url, self.acknowledged, self.refusals = installation.url, {}, []
        self.create("swiss", rounds=5)
        sheet = "Name\n" + "".join(f"Player {n}\n" for n in range(players))
        done = self.request(
            "POST", "entries/import/", files={"file": ("a.csv", sheet)}, data={"checked_in": True}
        )
        assert done.is_success, done.text

    def games(self, number):
        return [
            game for round_ in self.list("rounds/") if round_["number"] == number for game in round_["games"]
        ]

    def ask_for_a_draw(self):
        return self.post("pairings/", 202, json={"force": True, "publish": True})["job"]

    def send(self, game):
        """Whether it was acknowledged. Each table has its own score, and a retry repeats its request_id."""
        vp = [game["table"] % 50 + 1, 0]
        sheet = {"sides": [{"vp": figure} for figure in vp], "request_id": game["id"]}
        try:
            answer = self.request("POST", f"games/{game['id']}/sheets/", json=sheet)
        except httpx.TransportError:
            return False
        if answer.is_success:
            self.acknowledged[game["id"]] = vp
        else:
            self.refusals.append((answer.status_code, answer.json()["detail"]))
        return answer.is_success

    @contextmanager
    def results_pouring_in(self, games):
        """The block begins once ten have been acknowledged, with others on their way."""
        enough = threading.Event()

        def send(game):
            self.send(game)
            if len(self.acknowledged) >= 10:
                enough.set()

        with ThreadPoolExecutor(6) as desks:
            sendings = [desks.submit(send, game) for game in games]
            assert enough.wait(60)
            yield
        for sending in sendings:
            sending.result()

    def send_the_rest(self, games):
        assert all(self.send(game) for game in games if game["id"] not in self.acknowledged), self.refusals

    def check(self, *, rounds):
        """Every acknowledged result stands, and each round was drawn once, seating everyone once."""
        drawn = self.list("rounds/")
        assert [round_["number"] for round_ in drawn] == list(range(1, rounds + 1))
        outcomes = {game["id"]: game["outcome"] for round_ in drawn for game in round_["games"]}
        assert {id_: outcomes[id_] and outcomes[id_]["vp"] for id_ in self.acknowledged} == self.acknowledged
        seated = Counter(game[side] for game in drawn[-1]["games"] for side in "ab" if game[side])
        assert seated == Counter(entry["id"] for entry in self.list("entries/") if not entry["dropped"])

    def control_room(self):
        """A function that reads it, as its organiser."""
        browser = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        token = browser.get("/sign-in/").cookies["csrftoken"]
        sent = {"username": "olive@example.org", "password": PASSWORD, "csrfmiddlewaretoken": token}
        browser.post("/sign-in/", data=sent)
        return lambda: browser.get(f"/e/{self.slug}/staff/").raise_for_status().text

    @contextmanager
    def versions(self):
        """The versions that the event's stream sends, one after another."""
        with self.http.stream("GET", f"events/{self.slug}/stream/") as answer:
            lines = (line for line in answer.iter_lines() if line.startswith("data:"))
            yield (json.loads(line.removeprefix("data:"))["version"] for line in lines)

    def page(self, path, headers=None):
        return httpx.get(f"{self.url}/e/{self.slug}/{path}", headers=headers, timeout=60, trust_env=False)
