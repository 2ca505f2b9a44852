"""Draws cases with Hypothesis, and shrinks the ones that fail."""
