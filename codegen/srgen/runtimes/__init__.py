"""The Python side of the runtimes: the host of the generated tests, and what it offers them."""
