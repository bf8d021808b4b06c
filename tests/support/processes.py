"""Throw-away servers: Musterhall itself, PostgreSQL and Redis, each on a free loopback port."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "a long walk to table nine"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return answer


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def stop(process, how=signal.SIGTERM):
    if process.poll() is None:
        process.send_signal(how)
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Installation:
    """One data folder and the commands that run on it."""

    def __init__(self, folder, **environment):
        self.folder, self.port, self._running = folder, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("MUSTERHALL_", "DJANGO_", "DATABASE_URL"))
        }
        own = {"MUSTERHALL_DATA_DIR": str(folder / "data"), "MUSTERHALL_PASSWORD": PASSWORD}
        self.environment = inherited | own | {"PYTHONUNBUFFERED": "1", "C_FORCE_ROOT": "1"} | environment

    def run(self, *arguments):
        command = [sys.executable, "-m", "musterhall", *arguments]
        return subprocess.run(
            command, cwd=ROOT, env=self.environment, capture_output=True, text=True, timeout=90
        )

    def start(self, *arguments):
        with (self.folder / f"{arguments[0]}.log").open("ab") as log:
            command = [sys.executable, "-m", "musterhall", *arguments]
            process = subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=log, stderr=log)
        self._running.append(process)
        return process

    def output(self, command="serve"):
        return (self.folder / f"{command}.log").read_text()

    def serve(self, command="serve"):
        process = self.start(command, "--host", "127.0.0.1", "--port", str(self.port))

        def is_ready():
            assert process.poll() is None, self.output(command)
            return (
                is_listening(self.port)
                and httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).is_success
            )

        wait_until(is_ready, "the server")
        wait_until(lambda: "http" in self.output(command), "the addresses")
        return process

    def first_link(self):
        return wait_until(lambda: re.findall(r"http\S+/invitation/\S+/", self.output()), "the link")[-1]

    def organiser_token(self, email="olive@example.org"):
        done = self.run("create-organiser", email)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def close(self):
        for process in self._running:
            stop(process)


@contextmanager
def redis_server():
    program = shutil.which("redis-server") or pytest.skip("Redis is not installed")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    try:
        wait_until(lambda: is_listening(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"
    finally:
        stop(process)


@contextmanager
def postgres_server():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    programs = Path(found[0] or pytest.skip("PostgreSQL is not installed")).resolve().parent
    port, folder = free_port(), tempfile.mkdtemp(prefix="musterhall-postgres-")
    how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL will not run as root
        shutil.chown(folder, "nobody")
        how["user"] = "nobody"
    initdb = [programs / "initdb", "-D", folder, "-U", "hall", "-A", "trust", "-E", "UTF8", "--no-sync"]
    subprocess.run(initdb, check=True, **how)
    listen = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
    process = subprocess.Popen([programs / "postgres", "-D", folder, *listen], **how)
    try:
        ready = [programs / "pg_isready", "-h", "127.0.0.1", "-p", str(port), "-U", "hall", "-d", "postgres"]
        wait_until(lambda: subprocess.run(ready, **how).returncode == 0, "PostgreSQL")
        yield f"postgres://hall@127.0.0.1:{port}/postgres"
    finally:
        stop(process, signal.SIGINT)
        shutil.rmtree(folder)
