# Tests your ops on four machines, and fails for what is worse than srgen-baseline.json or, if there
# is no such file, for any failure. Copy it to .github/workflows/srgen.yml.
#
# requirements-srgen.txt pins torch, and srgen by its git URL and commit. [tool.srgen] in
# pyproject.toml names your ops, tables and libraries.
name: srgen

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        id: python
        with:
          python-version: "3.12"
      # The build goes by the dates of torch's and srgen's files, so those are cached with it.
      - uses: actions/cache@v4
        with:
          key: srgen-${{ steps.python.outputs.python-version }}-${{ hashFiles('requirements-srgen.txt') }}
          path: |
            .srgen-venv
            ~/.cache/srgen
      - name: Install
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq g++ libgtest-dev nlohmann-json3-dev
          [ -d .srgen-venv ] || { python -m venv .srgen-venv && .srgen-venv/bin/pip install -r requirements-srgen.txt; }
          echo "$PWD/.srgen-venv/bin" >> "$GITHUB_PATH"
      # Build the libraries that [tool.srgen] loads here.
      - name: Test one shard
        env:
          PART: ${{ matrix.shard }}
          PARTS: ${{ strategy.job-total }}
        # Status 1 is left to the gate, which sees every shard.
        run: |
          if [ -f srgen-baseline.json ]; then set -- --baseline srgen-baseline.json; fi
          srgen test --shard "$PART/$PARTS" --json "shards/$PART.json" "$@" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: srgen-shard-${{ matrix.shard }}
          path: shards/
          overwrite: true

  gate:
    needs: test
    if: ${{ always() }} # a required check that is skipped would count as passed
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        id: python
        with:
          python-version: "3.12"
      - uses: actions/cache/restore@v4
        with:
          key: srgen-${{ steps.python.outputs.python-version }}-${{ hashFiles('requirements-srgen.txt') }}
          path: |
            .srgen-venv
            ~/.cache/srgen
      - name: Install
        run: |
          [ -d .srgen-venv ] || { python -m venv .srgen-venv && .srgen-venv/bin/pip install -r requirements-srgen.txt; }
          echo "$PWD/.srgen-venv/bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: srgen-shard-*
          path: shards/
          merge-multiple: true
      - name: Merge and judge
        run: |
          if [ -f srgen-baseline.json ]; then set -- --baseline srgen-baseline.json; fi
          srgen report shards/*.json --json report/results.json --html report/report.html \
            --markdown report/summary.md "$@"
      - name: Summarise
        if: ${{ !cancelled() }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: srgen-report
          path: report/
          overwrite: true
