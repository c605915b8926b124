"""A plugin for each output format."""
