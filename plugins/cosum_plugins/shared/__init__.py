"""Code that several plugins build on. Nothing here is a plugin."""
