"""native_functions.yaml as typed signatures."""
