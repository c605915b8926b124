"""From what the run picked to the nested frame of a `Result`, with its notes."""
