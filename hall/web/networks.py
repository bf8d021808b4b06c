"""The networks that this computer is on, and the one that its organiser chose for phones."""

from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
from django.conf import settings

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


@dataclass(frozen=True)
class Network:
    address: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return self.adapter.lower().startswith(_VIRTUAL) or "virtual" in self.adapter.lower()

    def is_like(self, other: "Network") -> bool:
        """A router may hand out a new address, so the same adapter counts too."""
        return self.address == other.address or self.adapter == other.adapter


def available() -> list[Network]:
    """The networks that phones may be on: the chosen one first, and then the likeliest."""
    found = [
        Network(own.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str) and not ((ip := IPv4Address(own.ip)).is_loopback or ip.is_link_local)
    ]
    found.sort(key=lambda network: (network.is_virtual, not IPv4Address(network.address).is_private))
    if wanted := chosen():
        found.sort(key=lambda network: (network.address != wanted.address, not network.is_like(wanted)))
    return found


def chosen() -> Network | None:
    try:
        address, _, adapter = _choice_file().read_text(encoding="utf-8", errors="replace").partition(" ")
    except OSError:
        return None
    return Network(address, adapter) if adapter else None


def choose(network: Network) -> None:
    """Remembers the choice. It is about this computer, so it is kept out of the database and its backups."""
    _choice_file().write_text(f"{network.address} {network.adapter}", encoding="utf-8")


def is_own_address(address: str) -> bool:
    own = {
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    }
    return ip_address(address.removeprefix("::ffff:").partition("%")[0]) in own


def _choice_file() -> Path:
    return Path(settings.DATA_DIR, "phones-network")
