"""Pages that bring data in and take it out, and those that edit the rule pack."""
