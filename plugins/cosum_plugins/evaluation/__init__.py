"""Score summaries against references, alone or over a grid of methods."""
