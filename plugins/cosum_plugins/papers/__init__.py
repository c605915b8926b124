"""A folder for each companion paper."""
