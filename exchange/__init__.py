"""Sign-up sheets in; standings, archives and backups out."""
