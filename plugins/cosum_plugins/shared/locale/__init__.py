"""Locales as folders of files: finding them, reading them, and applying their rules."""
