"""A chat model names cosum's points; quotes stay verbatim and counts stay cited."""
