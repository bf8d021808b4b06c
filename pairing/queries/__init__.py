"""What is due to be drawn, and from what."""
