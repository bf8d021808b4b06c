"""Musterhall as it runs on a laptop with two networks, though it listens on loopback alone.

Run as a script, so that each web process imports it too. The addresses are reserved for documentation, and
nothing connects to them.
"""

import ifaddr

from hall.web import addresses
from musterhall.cli import main

WIFI, CABLE = "192.0.2.7", "198.51.100.7"


def adapters(**networks):
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in ({"lo": "127.0.0.1"} | networks).items()
    ]


if __name__ in ("__main__", "__mp_main__"):
    ifaddr.get_adapters = lambda: adapters(Ethernet=CABLE, WiFi=WIFI)
    addresses._EVERYWHERE = ("127.0.0.1",)
if __name__ == "__main__":
    main()
