"""Finds torch and the toolchain, builds the generated tests and runs them."""
