"""From files and objects to a table of reviews."""
