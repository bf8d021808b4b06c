"""The key by which push services know this installation (VAPID, RFC 8292), and the check of a browser's."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

SECRET_BYTES, POINT_BYTES = 16, 65  # RFC 8291


def private_key() -> ec.EllipticCurvePrivateKey:
    """It is derived from the secret key, so every process has the same one and the host sets nothing."""
    curve, seed = ec.SECP256R1(), salted_hmac("musterhall.push", "vapid", algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(seed) % (curve.group_order - 1) + 1, curve)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def can_encrypt_for(browser_key: str, secret: str) -> bool:
    try:
        point, secret_bytes = urlsafe_base64_decode(browser_key), urlsafe_base64_decode(secret)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    # Decoding passes over stray characters, so the text must also be just what the bytes give.
    is_plain = (urlsafe_base64_encode(point), urlsafe_base64_encode(secret_bytes)) == (browser_key, secret)
    return is_plain and (len(point), len(secret_bytes)) == (POINT_BYTES, SECRET_BYTES)
