"""BattleScribe and New Recruit. Each format is parsed into a Document, which then becomes a Roster."""
