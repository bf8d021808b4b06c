"""Standings, games and entries, for spreadsheets and chats."""
