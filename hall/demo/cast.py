"""Made-up people."""

DESCRIPTION = """Friendly games by the river. **Newcomers are welcome.**

## What to bring

- Your models, dice and a tape measure
- A mug, since the tea is free
"""
PLAYERS = (
    "Amara Diallo", "Ben Ashworth", "Carmen Ruiz", "Dmitri Volkov", "Edith Lowe",
    "Farid Haddad", "Gwen Parry", "Hiro Matsuda", "Ines Carvalho", "Jonah Pike",
    "Kirsty Bell", "Lars Eklund", "Maya Chaudhry", "Nico Ferraro", "Odile Marchand",
    "Pavel Dvořák", "Quinn Avery", "Rosa Jiménez", "Stefan Wolf", "Tamsin Reed",
    "Umar Siddiqui", "Vera Lindgren", "Will Okoro", "Xin Zhao", "Yara Mansour",
    "Zak Turner", "Aoife Kelly", "Bruno Costa", "Cleo Marsh", "Dev Kapoor",
    "Esme Hart", "Finn Larsen", "Gita Menon", "Hugh Barlow", "Ivy Chen",
    "Jorge Silva", "Katya Orlova",
)  # fmt: skip
TEAMS = (
    "Northgate Wardens", "Canal Street Irregulars", "The Dice Cellar", "Harbour Lights", "Old Mill Militia",
    "Saturday Sortie", "Rolling Ones", "Fenland Vanguard", "The Late Reserves",
)  # fmt: skip
SPARE = "Gus Whitfield"
CLUBS = ("", "", "Canal Street Gamers", "Northgate Wargames", "The Dice Cellar")
