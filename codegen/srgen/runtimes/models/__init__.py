"""Checks and times an exported model, in a process that harness/model_host.py starts."""
