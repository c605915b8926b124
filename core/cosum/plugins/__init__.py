"""Find, choose, configure and call plugins."""
