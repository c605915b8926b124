"""From reviews to a result."""
