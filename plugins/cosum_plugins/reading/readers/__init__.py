"""A plugin for each file format."""
