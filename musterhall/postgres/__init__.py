"""Django's PostgreSQL backend, which also gives up on a server that has stopped answering."""
