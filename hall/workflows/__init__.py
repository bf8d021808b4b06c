"""What a page shows, where it takes several apps to work out."""
