"""Pods, draws, the cut, and the job that makes them."""
