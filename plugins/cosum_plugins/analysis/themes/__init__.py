"""Themes: points that a person has named, kept in a file and counted in any export."""
