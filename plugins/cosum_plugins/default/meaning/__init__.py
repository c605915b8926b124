"""The small trained model that gives each passage its meaning and its kind."""
