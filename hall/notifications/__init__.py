"""Telling a phone that is not being watched: the installed app, Web Push and the chime."""
