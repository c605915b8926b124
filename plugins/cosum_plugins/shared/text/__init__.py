"""Words, sentences, and what a locale's lists say about them."""
