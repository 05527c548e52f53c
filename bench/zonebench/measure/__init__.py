"""Runs processes under allocators and records what they cost."""
