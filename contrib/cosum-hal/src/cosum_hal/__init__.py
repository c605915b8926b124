"""HAL similarity for cosum: words are alike when they keep the same company."""
