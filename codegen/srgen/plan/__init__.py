"""Signatures and rows, joined into a plan or a skip for each overload."""
