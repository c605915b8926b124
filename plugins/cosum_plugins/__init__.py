"""The built-in plugins: a folder for each stage, a file for each method."""
