"""The scripts and model-labelled texts behind the shipped models."""
