"""The process that ``musterhall serve`` runs, and the web process that it supervises."""
