"""What happens at the table between the pairing and the result."""
