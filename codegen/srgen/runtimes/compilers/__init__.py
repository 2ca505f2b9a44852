"""The built-in runtimes for exported programs. Each is written as a user's would be.

A reproducer gets a copy of the definitions that it uses, so these may use nothing else of srgen.
"""
