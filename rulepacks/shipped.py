"""The packs that come with Musterhall."""

import tomllib
from functools import cache
from importlib.resources import files

from rulepacks.errors import BadPack
from rulepacks.language import gettext as _
from rulepacks.pack import Pack, parse_pack


@cache
def shipped_packs() -> dict[str, Pack]:
    sources = (file for file in files("rulepacks").joinpath("packs").iterdir() if file.name.endswith(".toml"))
    packs = (parse_pack(tomllib.loads(file.read_text(encoding="utf-8"))) for file in sources)
    return {pack.id: pack for pack in sorted(packs, key=lambda pack: pack.id)}


def shipped_pack(pack_id: str) -> Pack:
    packs = shipped_packs()
    if pack_id not in packs:
        raise BadPack(
            _("There is no rule pack '{pack}'. Choose one of: {packs}.").format(
                pack=pack_id, packs=", ".join(packs)
            )
        )
    return packs[pack_id]
