"""Times the generated ops, and compares timings."""

SHIFT_THRESHOLD = 0.25  # the least change of a time that counts, as a share
