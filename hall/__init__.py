"""What people touch: pages, the API, and workflows that span the other apps."""
