"""What a table says of two executors' samples."""

import pytest

from srgen.bench.measurements import Samples


@pytest.mark.parametrize(
    ("runtime", "other", "words"),
    [
        ([10, 10, 11, 10, 50], [20, 21, 20, 19, 20], "2.00x faster"),
        ([30, 31, 30], [20, 21, 20], "1.50x slower"),
        ([10, 11, 12, 13, 14], [11, 12, 13, 14, 15], "too noisy to tell"),
        ([5, 6, 10, 40, 90], [41, 45, 50, 55, 60], "too noisy to tell"),
        ([1, 2, 10, 20, 30], [100, 100, 100], "faster"),
        ([10], [20], "too noisy to tell"),
    ],
)
def test_a_speed_up_needs_samples_that_lie_apart(runtime, other, words):
    ours, theirs = (Samples(tuple(times), (), (), ()) for times in (runtime, other))
    assert ours.beside(theirs) == words
