"""Xu, Tan, Liu and Cheng 2014: what `jao`, `manifold` and their measures share."""
