"""What a column's heading says it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rosters.readers.words import fold

HEADING_ROWS = 30  # how far down the headings may be
SURE, LIKELY, POSSIBLE = 3, 2, 1

_HEADINGS = {
    (
        "name",
        SURE,
    ): "player, player name, player s name, player full name, attendee, attendee name, participant, "
    "participant name, entrant, competitor, ticket holder, first and last name, name and surname, spieler, "
    "spielername, teilnehmer, joueur, jugador, giocatore, jogador, speler, spelare, gracz, hráč, oyuncu, "
    "игрок, гравець, παίκτης, プレイヤー, 玩家, 선수",
    ("name", LIKELY): "name, full name, real name, nom, nom complet, nom et prénom, nombre, nombre completo, "
    "nombre y apellidos, nome, nome completo, nome e cognome, naam, namn, navn, nimi, név, "
    "imię i nazwisko, jméno, vor und nachname, ad soyad, имя, фио, όνομα, ονοματεπώνυμο, 名前, 氏名, 姓名, 이름, שם, الاسم, ชื่อ",
    ("name", POSSIBLE): "customer, customer name, billing name, buyer name, nickname, display name, who",
    (
        "first_name",
        SURE,
    ): "first name, first, forename, given name, vorname, prénom, voornaam, förnamn, fornavn, "
    "etunimi, imię, 名",
    ("last_name", SURE): "last name, last, surname, family name, second name, nachname, familienname, "
    "nom de famille, apellido, apellidos, cognome, sobrenome, achternaam, efternamn, efternavn, etternavn, "
    "sukunimi, nazwisko, příjmení, soyad, фамилия, επώνυμο, 姓",
    ("faction", SURE): "faction, faction keyword, faction name, fraktion, facción, fazione, facção, factie, "
    "frakcja, frakce, фракция, 陣営, 阵营",
    ("faction", LIKELY): "army, kill team, allegiance, warband, armee, ejército, esercito, exército, leger, "
    "armia, армия",
    ("faction", POSSIBLE): "army name, force, race, codex, battletome, volk",
    ("club", SURE): "club, club name, gaming club, verein, klub, klubb, clube, kulüp, клуб, クラブ, 俱乐部",
    ("club", LIKELY): "team, team name, gaming group, équipe, equipo, squadra, drużyna, команда",
    ("club", POSSIBLE): "group, affiliation, association, home store",
    ("email", SURE): "email, email address, mail, e mail adresse, adresse e mail, courriel, correo, "
    "correo electrónico, e mailadres, e post, sähköposti, adres e mail, почта, メールアドレス, 邮箱, 이메일",
}
_KNOWN = {
    fold(heading).replace(" ", ""): meaning
    for meaning, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
# Words that a form wraps around a heading: "What is your name?", "Club (if any)".
_FILLER = frozenset(
    {
        "what",
        "whats",
        "which",
        "is",
        "are",
        "your",
        "you",
        "do",
        "will",
        "be",
        "the",
        "please",
        "enter",
        "a",
        "to",
    }
    | {"choose", "select", "playing", "play", "bringing", "bring", "using", "belong", "for", "with", "chosen"}
)
_OWN = frozenset({"player", "players", "attendee", "participant"})
_SOMEONE_ELSES = frozenset({"billing", "buyer", "customer", "purchaser", "order", "contact"})


class Meaning(NamedTuple):
    part: str
    certainty: int


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > 200 or "@" in heading:
        return None
    bare = re.sub(r"\(.*?\)|\[.*?\]", " ", heading)
    for attempt in (heading, bare, *re.split(r"[/?:,]| or | - ", bare)[:1]):
        words = [word for word in fold(attempt).split() if word not in _FILLER]
        if found := _KNOWN.get("".join(words)) or _KNOWN.get("".join(words).removesuffix("s")):
            return Meaning(*found)
        if words and (found := _KNOWN.get("".join(words[1:]))):
            if words[0] in _OWN:
                return Meaning(found[0], SURE)
            if words[0] in _SOMEONE_ELSES:
                return Meaning(found[0], POSSIBLE)
    return None


def heading_score(cells: Sequence[str]) -> int:
    """How many different parts of a sign-up these cells name."""
    return len({meaning.part for cell in cells if (meaning := meaning_of(cell))})
