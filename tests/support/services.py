"""Throw-away PostgreSQL and Redis servers on free loopback ports, which a test can stop and start again."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.processes import family, free_port, is_listening, stop, wait_until


class Redis:
    def __init__(self):
        self._program = shutil.which("redis-server") or pytest.skip("Redis is not installed")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        """Always empty."""
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self._port), "Redis")

    def kill(self):
        stop(self._process, signal.SIGKILL)

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()


class Postgres:
    def __init__(self):
        found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
        self._programs = Path(found[0] or pytest.skip("PostgreSQL is not installed")).resolve().parent
        port = free_port()
        self._address = ["-h", "127.0.0.1", "-p", str(port)]
        self.url = f"postgres://hall@127.0.0.1:{port}/postgres"

    def start(self):
        command = [self._programs / "postgres", "-D", self._folder, *self._address, "-k", ""]
        self._process = subprocess.Popen(command, **self._how)
        ready = [self._programs / "pg_isready", *self._address, "-U", "hall", "-d", "postgres"]
        wait_until(lambda: subprocess.run(ready, **self._how).returncode == 0, "PostgreSQL")

    def crash(self):
        """Its "immediate" shutdown, after which it must recover from its journal."""
        stop(self._process, signal.SIGQUIT)

    @contextmanager
    def frozen(self):
        """Stops each of its processes, so that only the kernel answers."""
        self._process.send_signal(signal.SIGSTOP)  # first, so that it starts no other
        try:
            self._signal_all(signal.SIGSTOP)
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        for pid in reversed(family(self._process.pid)):
            os.kill(pid, number)

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="musterhall-postgres-")
        self._how = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(self._folder, "nobody")
            self._how["user"] = "nobody"
        options = ["-D", self._folder, "-U", "hall", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([self._programs / "initdb", *options], check=True, **self._how)
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self._folder)
