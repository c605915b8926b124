"""Plugins that belong to no one method, in a folder for each stage."""
