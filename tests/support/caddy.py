"""A real Caddy on loopback, running ``deploy/Caddyfile``."""

import json
import shutil
import ssl
import subprocess

import httpx
import pytest

from tests.support.processes import ROOT, free_port, stop, wait_until


class Caddy:
    """Only global options are added: its own certificate, which nothing else trusts, and loopback."""

    def __init__(self, folder, upstream_port):
        self._program = shutil.which("caddy") or pytest.skip("Caddy is not installed")
        self._folder, self.port, self.plain_port = folder / "caddy", free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.root_certificate = self._folder / "caddy/pki/authorities/local/root.crt"
        self._environment = {
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder)),
            "MUSTERHALL_PUBLIC_URL": self.url,
            "MUSTERHALL_UPSTREAM": f"127.0.0.1:{upstream_port}",
        }

    def __enter__(self):
        self._folder.mkdir()
        options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        options += [f"http_port {self.plain_port}", f"https_port {self.port}"]
        shipped = (ROOT / "deploy" / "Caddyfile").read_text()
        (self._folder / "Caddyfile").write_text(
            shipped.replace("{\n", "\n\t".join(["{", *options]) + "\n", 1)
        )
        self._require_that_it_stays_local()
        with (self._folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [self._program, "run"], cwd=self._folder, env=self._environment, stdout=log, stderr=log
            )
        try:
            wait_until(self._has_certificate, "Caddy")
        except BaseException:
            stop(self.process)
            raise
        return self

    def __exit__(self, *error):
        stop(self.process)

    def log(self):
        return (self._folder / "log").read_text()

    def client(self, address="127.0.0.1", path=""):
        """A visitor at one of loopback's addresses."""
        trust = ssl.create_default_context(cafile=self.root_certificate)
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=self.url + path, transport=transport, timeout=60, trust_env=False)

    def _has_certificate(self):
        assert self.process.poll() is None, self.log()
        if "certificate obtained successfully" not in self.log():
            return False
        try:
            with self.client() as client:
                return client.get("/ping")
        except httpx.ConnectError:
            return False

    def _require_that_it_stays_local(self):
        adapted = subprocess.check_output([self._program, "adapt"], cwd=self._folder, env=self._environment)
        config = json.loads(adapted)
        apps = config["apps"]
        issuers = [issuer for policy in apps["tls"]["automation"]["policies"] for issuer in policy["issuers"]]
        assert {issuer["module"] for issuer in issuers} == {"internal"}
        assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        assert config["admin"]["disabled"]
        assert [server["listen"] for server in apps["http"]["servers"].values()] == [
            [f"127.0.0.1:{self.port}"]
        ]
