"""The types that hooks take and return. They know nothing of plugins or of a run."""
