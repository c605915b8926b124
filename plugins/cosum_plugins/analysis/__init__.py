"""Further questions to ask of a summary, such as how two products compare."""
