"""Override rows, their expressions, and the known divergences."""
