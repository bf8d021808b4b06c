"""No image is built here. The file is validated, and its very commands are run on local services."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory

import httpx
import psycopg
import pytest
import yaml

from tests.support.processes import ROOT, stop, wait_until
from tests.support.remote import RemoteEvent

pytestmark = pytest.mark.service
CHOSEN = {
    "POSTGRES_PASSWORD": secrets.token_hex(),
    "MUSTERHALL_SECRET_KEY": secrets.token_hex(),
    "MUSTERHALL_PUBLIC_URL": "https://events.example.org",
}


def compose_config(chosen):
    program = shutil.which("docker-compose") or pytest.skip("docker-compose is not installed")
    with TemporaryDirectory() as folder:  # away from any .env of the developer's
        shutil.copy(ROOT / "docker-compose.yml", folder)
        environment = {"PATH": os.defpath} | chosen
        return subprocess.run(
            [program, "config"], cwd=folder, env=environment, capture_output=True, text=True
        )


@pytest.mark.parametrize("missing", CHOSEN)
def test_nothing_secret_has_a_default(missing):
    refused = compose_config({name: value for name, value in CHOSEN.items() if name != missing})
    assert (refused.returncode != 0, missing in refused.stderr) == (True, True)


def test_its_commands_run_an_event_behind_a_proxy(hosted):
    services = yaml.safe_load(compose_config(CHOSEN).stdout)["services"]
    assert {name for name in services if "healthcheck" not in services[name]} - {"caddy"} == {"migrate"}
    local = {name: hosted.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
    hosted.environment |= services["web"]["environment"] | local

    def command(name):
        program, *arguments = services[name]["command"]
        assert program == "musterhall"
        return arguments

    def is_healthy(name):
        cmd, program, *arguments = services[name]["healthcheck"]["test"]
        assert (cmd, program) == ("CMD", "musterhall")
        return hosted.run(*arguments, "--port", str(hosted.port)).returncode == 0

    migrations = [hosted.start(*command("migrate")) for _ in range(2)]
    assert [process.wait(90) for process in migrations] == [0, 0], hosted.output("migrate")
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    subprocess.run(check, cwd=ROOT, env=hosted.environment, check=True)

    assert not any(map(is_healthy, ("web", "sweeper")))
    worker, _ = (hosted.start(*command(name)) for name in ("worker", "sweeper"))
    hosted.serve(*command("web"))
    wait_until(lambda: all(map(is_healthy, ("web", "worker", "sweeper"))), "all to be healthy")

    plain = httpx.get(f"{hosted.url}/sign-in/", trust_env=False)
    assert plain.headers["Location"] == "https://events.example.org/sign-in/"
    event = RemoteEvent(hosted.url, hosted.organiser_token())
    event.http.headers.update({"Host": "events.example.org", "X-Forwarded-Proto": "https"})
    event.create("swiss")
    links = [event.add(name)["link"] for name in ("Ann", "Bo")]
    assert all(link.startswith("https://events.example.org/p/") for link in links)
    assert len(event.pair()[0]["games"]) == 1

    stop(worker)
    assert not is_healthy("worker")


def test_the_documented_restore_step_works_on_a_new_host(hosted, postgres):
    file = hosted.folder / "backup.zip"
    hosted.organiser_token()
    assert hosted.run("backup", str(file)).returncode == 0
    with psycopg.connect(postgres.url) as database:
        database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    (volume := hosted.folder / "new volume").mkdir()
    hosted.environment["MUSTERHALL_DATA_DIR"] = str(volume)

    manual = (ROOT / "docs" / "hosting.md").read_text()
    (step,) = re.findall(r"docker compose run --rm -T migrate sh -c '(.*)' < backup.zip", manual)
    step = step.replace("musterhall", shlex.join(hosted.program)).replace("/data", shlex.quote(str(volume)))
    subprocess.run(["sh", "-c", step], input=file.read_bytes(), cwd=ROOT, env=hosted.environment, check=True)
    with psycopg.connect(postgres.url) as database:
        assert database.execute("SELECT email FROM tournament_user").fetchall() == [("olive@example.org",)]
