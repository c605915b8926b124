"""Similarity and polarity for cosum from word2vec, GloVe or fastText vectors."""
