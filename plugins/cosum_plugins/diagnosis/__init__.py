"""What is installed, why a name is not found, and whether a plugin keeps its promises."""
