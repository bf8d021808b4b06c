"""An event on a real server, as an outside program sees it."""

import httpx

from tests.support.processes import wait_until


class RemoteEvent:
    def __init__(self, url, token, slug="open"):
        self.token, self.slug = token, slug
        self.http = httpx.Client(base_url=f"{url}/api/v1/", timeout=60, trust_env=False)

    def create(self, pack="kill-team-2019", **more):
        self.post("/events/", 201, json={"name": "Winter Open", "slug": self.slug, "pack": pack, **more})
        return self

    def request(self, method, path, *, token=None, **sent):
        """``token`` is the organiser's unless given; an empty one is a stranger."""
        token = self.token if token is None else token
        path = path if path.startswith(("/", "http")) else f"events/{self.slug}/{path}"
        return self.http.request(
            method, path, headers={"Authorization": f"Bearer {token}"} if token else {}, **sent
        )

    def post(self, path, status=200, **sent):
        response = self.request("POST", path, **sent)
        assert response.status_code == status, response.text
        return response.json()

    def get(self, path, **sent):
        response = self.request("GET", path, **sent)
        assert response.status_code == 200, response.text
        return response.json()

    def list(self, path, **sent):
        page = self.get(path, **sent)
        return page["results"] + (self.list(page["next"], **sent) if page["next"] else [])

    def add(self, name, **more):
        return self.post("entries/", 201, json={"name": name, "faction": "Orks", "checked_in": True, **more})

    def pair(self, *, publish=True):
        self.wait_for(self.post("pairings/", 202, json={"force": True, "publish": publish})["job"])
        return [round_ for round_ in self.list("rounds/") if round_["state"] != "finished"]

    def wait_for(self, job):
        wait_until(lambda: self.get(f"/jobs/{job}/")["state"] in ("done", "failed"), "the draw")
        assert self.get(f"/jobs/{job}/")["error"] is None
