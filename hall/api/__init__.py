"""The HTTP API. Its views are thin, and call the same services as the pages."""
