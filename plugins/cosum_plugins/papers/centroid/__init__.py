"""The TF-ISF paper: sentences ranked by their cosine with the whole."""
