- id: srgen-check
  name: srgen's output is up to date
  entry: srgen generate --check
  # Your own environment's srgen: one that pre-commit installed would bring a second torch.
  language: system
  files: (\.ya?ml|pyproject\.toml|\.cpp|manifest\.json|CMakeLists\.txt)$
  pass_filenames: false
