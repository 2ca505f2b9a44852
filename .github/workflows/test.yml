name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12 # whose packages `make test` installs; Ubuntu has Chromium only as a snap
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
