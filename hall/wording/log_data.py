"""Log sentences for imports, erasure and rule packs."""

SENTENCES = {
    "entries.imported": "Imported {players} from a sign-up sheet.",
    "archive.imported": "Imported the event from an archive.",
    "entry.erased": "Erased a player's personal details and rosters. They are now {0}.",
}
