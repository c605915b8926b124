"""ROUGE's counting, for evaluation and for methods that learn from it."""
