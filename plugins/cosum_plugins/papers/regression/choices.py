"""The names of the features' variants. The command line reads them without importing numpy."""

CHOICES = {
    "entropy": ("tfisf", "absolute", "average", "average-tfisf", "relative", "none"),
    "relevance": ("backward", "forward", "symmetric", "none"),
    "relative": ("normalized", "raw", "surprisal"),
    "symmetric": ("lengths", "logs"),
    "scale": ("entity", "training"),
}
REGRESSORS = ("linear", "elm")
