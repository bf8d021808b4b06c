"""Replaces PyInstaller's hook, which takes the whole of Django. musterhall.spec names the parts in use."""
