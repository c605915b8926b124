"""Veverka 2018: contrastive summaries by latent semantic analysis."""
