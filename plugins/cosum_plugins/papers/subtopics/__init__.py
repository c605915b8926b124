"""Mishenin 2011: the subtopics that documents share, and the segments that speak of them."""
