"""``deploy/configure``, which writes a site's .env."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support.processes import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script for a server")


@pytest.fixture
def env(tmp_path):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    return tmp_path / ".env"


def configure(env, *arguments):
    return subprocess.run([env.parent / "deploy/configure", *arguments], capture_output=True, text=True)


def settings_in(env):
    return dict(line.split("=", 1) for line in env.read_text().splitlines())


@pytest.mark.parametrize(
    "typed", ["events.example.org", "HTTPS://Events.Example.org/", "events.example.org."]
)
def test_a_domain_is_all_that_it_needs(env, typed):
    done = configure(env, typed)
    settings = settings_in(env)
    secrets = {settings.pop("MUSTERHALL_SECRET_KEY"), settings.pop("POSTGRES_PASSWORD")}
    assert settings == {"MUSTERHALL_PUBLIC_URL": "https://events.example.org", "COMPOSE_PROFILES": "https"}
    assert [bool(re.fullmatch("[0-9a-f]{64}", secret)) for secret in secrets] == [True, True]
    assert not any(secret in done.stdout for secret in secrets)
    assert (done.returncode, env.stat().st_mode & 0o777) == (0, 0o600)


def test_running_it_again_changes_only_the_domain(env):
    configure(env, "evnets.example.org")
    first = settings_in(env)
    configure(env, "evnets.example.org")
    assert settings_in(env) == first
    assert "The address was https://evnets.example.org." in configure(env, "events.example.org").stdout
    assert settings_in(env) == first | {"MUSTERHALL_PUBLIC_URL": "https://events.example.org"}
    assert sorted(path.name for path in env.parent.iterdir()) == [".env", "deploy"]


def test_a_file_written_by_hand_keeps_its_lines_and_becomes_private(env):
    own = (
        b"# Ours\r\nexport MUSTERHALL_SECRET_KEY = 'a $b \\n'\r\nPOSTGRES_PASSWORD=\xe9\r\nEMAIL_URL=smtp://m"
    )
    env.write_bytes(b"COMPOSE_PROFILES=ours\n" + own)
    env.chmod(0o644)
    configure(env, "example.org")
    added = b"\nMUSTERHALL_PUBLIC_URL=https://example.org\nCOMPOSE_PROFILES=ours,https\n"
    assert (env.read_bytes(), env.stat().st_mode & 0o777) == (own + added, 0o600)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "localhost", "192.0.2.1", "example.org:8443", "example.org/events", "*.example.org", "a..org"),
        *("-a.example.org", "two words.org", "münchen.de", "a.org\nb.org", "a" * 64 + ".org", "club.local"),
    ],
)
def test_a_bad_domain_gets_a_sentence_and_no_file(env, typed):
    done = configure(env, typed)
    assert (done.returncode, "like events.example.org" in done.stderr, env.exists()) == (2, True, False)


@pytest.mark.service
def test_compose_starts_caddy_from_that_file_and_gives_it_no_secret(env):
    program = shutil.which("docker-compose") or pytest.skip("docker-compose is not installed")
    shutil.copy(ROOT / "docker-compose.yml", env.parent)
    configure(env, "events.example.org")
    config = subprocess.check_output([program, "config"], cwd=env.parent, env={"PATH": "/usr/bin"})
    caddy, web = map(yaml.safe_load(config)["services"].get, ("caddy", "web"))
    assert caddy["profiles"] == [settings_in(env)["COMPOSE_PROFILES"]]
    assert caddy["environment"] == {
        "MUSTERHALL_PUBLIC_URL": "https://events.example.org",
        "MUSTERHALL_UPSTREAM": "web:8000",
    }
    assert min(service["ulimits"]["nofile"]["soft"] for service in (caddy, web)) > 2 * 5000
