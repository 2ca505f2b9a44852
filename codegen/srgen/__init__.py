"""Generates, builds and runs op tests for PyTorch's Static Runtime."""

__version__ = "0.1.0"
