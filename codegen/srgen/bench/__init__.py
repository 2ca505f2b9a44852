"""Times the generated ops, and compares timings."""
