"""Reads. What is secret leaves here only for those who may see it."""
