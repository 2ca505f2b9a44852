"""Table expressions as plain ATen C++, for tests that cannot use the support library."""
