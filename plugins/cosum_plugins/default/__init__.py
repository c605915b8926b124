"""The default method: distinct points, each with a quote and the reviews that back it."""
