"""Luo, Ma, He and Shi: a regression on entropy and relevance features."""
