"""Backups of the whole installation. Uploads are in the database, so the database is all there is to copy."""
