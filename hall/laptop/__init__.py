"""What an organiser does on the laptop itself, in place of a terminal."""
