# `srgen upstream` compares exactly, and NaN then differs from itself. These tests use allclose
# with equal_nan, the only other comparison that testStaticRuntime has.

- ops: [isneginf, isposinf, nanmean, nanmedian, nanquantile, nansum]
  reason: its input holds NaN, and is compared with a copy to show that it did not change
