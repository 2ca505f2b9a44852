"""Tests a runtime that is a function from an ExportedProgram to a callable.

The engine's worker asks `bridge`. That asks the process of `batches`, which outlives any worker.
That asks the process of `compiling`, the only one that runs the runtime's code.
"""
