"""Graphs of passages, kept as factors."""
