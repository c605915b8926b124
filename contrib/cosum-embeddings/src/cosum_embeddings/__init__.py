"""Similarity for cosum from a sentence encoder on ONNX Runtime."""
