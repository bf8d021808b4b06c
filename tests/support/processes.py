"""Musterhall's own processes, on a free loopback port."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]
ORGANISER, PASSWORD = "olive@example.org", "a long walk to table nine"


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
        self.program, self.working_folder = [sys.executable, "-m", "musterhall"], ROOT
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("MUSTERHALL_", "DJANGO_", "DATABASE_URL"))
        }
        own = {"MUSTERHALL_DATA_DIR": str(folder / "data"), "MUSTERHALL_PASSWORD": PASSWORD}
        self.environment = inherited | own | {"PYTHONUNBUFFERED": "1", "C_FORCE_ROOT": "1"} | environment

    def run(self, *arguments):
        command = [*self.program, *arguments]
        return subprocess.run(
            command, cwd=self.working_folder, env=self.environment, capture_output=True, text=True, timeout=90
        )

    def start(self, *arguments):
        with (self.folder / f"{arguments[0]}.log").open("ab") as log:
            command = [*self.program, *arguments]
            process = subprocess.Popen(
                command, cwd=self.working_folder, env=self.environment, stdout=log, stderr=log
            )
        self._running.append(process)
        return process

    def output(self, command="serve"):
        return (self.folder / f"{command}.log").read_text()

    def serve(self, command="serve", *options):
        options = options or (("--processes", "1") if command == "serve" else ())  # quicker to start
        process = self.start(command, "--host", "127.0.0.1", "--port", str(self.port), *options)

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
        """A server prints it only while there is no organiser: use ``newcomers``, and not ``people``."""
        return wait_until(lambda: re.findall(r"http\S+/invitation/\S+/", self.output()), "the link")[-1]

    def organiser_token(self, email=ORGANISER):
        done = self.run("create-organiser", email)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def close(self):
        for process in self._running:
            stop(process)


def family(pid):
    """A process that we started, and all that it has started."""
    children = [
        child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
    ]
    return [pid, *(descendant for child in children for descendant in family(int(child)))]


def pull_the_plug(process):
    if os.name == "nt":  # where its web process follows it at once
        process.kill()
        process.wait()
        return
    pids = family(process.pid)
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    process.wait()
    wait_until(lambda: not any(map(_holds_files, pids)), "them all to end")


def _holds_files(pid):
    try:
        return any(Path(f"/proc/{pid}/task").glob("*/fd/*"))
    except OSError:
        return False
