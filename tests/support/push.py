"""A stand-in for a push service, on loopback. It checks and decrypts each message as the RFCs say."""

import json
import os
import re
import ssl
import sys
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

CURVE = ec.SECP256R1()


def write_certificate(path):
    """A key and a certificate for 127.0.0.1, in one file. ``SSL_CERT_FILE`` makes a process trust it."""
    key, name = ec.generate_private_key(CURVE), x509.Name.from_rfc4514_string("CN=stand-in")
    now, day = datetime.now(UTC), timedelta(days=1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    signed = draft.add_extension(address, critical=False).sign(key, SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(private + signed.public_bytes(Encoding.PEM))
    return path


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes


class Phone:
    """A browser's subscription."""

    def __init__(self, service):
        self._service, self._key, self._secret = service, ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/push/{os.urandom(8).hex()}"
        self.form = {
            "endpoint": f"https://{service.host}{self.path}",
            "public_key": urlsafe_base64_encode(self._point),
            "secret": urlsafe_base64_encode(self._secret),
            "topics": ["table", "roster", "announcement"],
        }

    def read(self):
        """The messages that the service has taken for it since it was last asked."""
        taken = self._service.taken.pop(self.path, [])
        return [json.loads(self._decrypt(received.body)) for received in taken]

    def titles(self):
        return sorted(re.sub("[\u2066-\u2069]", "", message["title"]) for message in self.read())

    def _decrypt(self, body):
        """RFC 8291, section 3.4."""
        salt, their_point, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, their_point)
        )
        material = HKDF(SHA256(), 32, self._secret, b"WebPush: info\0" + self._point + their_point).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class PushService(ThreadingHTTPServer):
    """``status`` is what it answers, and None hangs. A redirect leads to ``redirects_to``."""

    request_queue_size = 256

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate)
        self.host = f"127.0.0.1:{self.server_port}"
        self.status, self.redirects_to, self.connections = 201, "", 0
        self.taken, self.server_keys, self.closing = {}, set(), threading.Event()

    def get_request(self):
        connection, address = super().get_request()
        self.connections += 1
        return self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address

    def take(self, received):
        """RFC 8030 and RFC 8292. A message that breaks them fails here, and so is never taken."""
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", received.headers["Authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        raw = urlsafe_base64_decode(signature)
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, urlsafe_base64_decode(key)).verify(
            encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
            signed.encode(),
            ec.ECDSA(SHA256()),
        )
        claims = json.loads(urlsafe_base64_decode(signed.partition(".")[2]))
        assert claims["aud"] == f"https://{self.host}"
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert (received.headers["Content-Encoding"], received.headers["TTL"]) == ("aes128gcm", "1800")
        assert re.fullmatch(r"[\w-]{1,32}", received.headers["Topic"])
        assert len(received.body) <= 4096
        self.server_keys.add(key)
        self.taken.setdefault(received.path, []).append(received)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body, status = self.rfile.read(int(self.headers["Content-Length"])), self.server.status
        if status is None:
            self.server.closing.wait(30)
            self.close_connection = True
            return
        if status == 201:
            self.server.take(Received(self.path, self.headers, body))
        self.send_response(status)
        self.send_header("Location", self.server.redirects_to)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *words):
        pass


def send_only_to(service, installation, certificate):
    """Gives an installation's processes the stand-in in place of the browsers' services."""
    installation.program = [sys.executable, "-m", "tests.support.with_stand_in"]
    installation.environment |= {"STAND_IN_HOST": service.host, "SSL_CERT_FILE": str(certificate)}
