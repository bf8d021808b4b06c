"""One file that holds a whole event. The format is described in docs/data.md."""
