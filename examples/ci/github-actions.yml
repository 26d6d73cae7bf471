# Checks Mesa's rules on four runners. The image is yours to build: Debian 12 with Surefold
# installed, and Python 3.
name: rules
on: [pull_request]

env:
  TABLE: src/compiler/nir/nir_opt_algebraic.py

jobs:
  check:
    runs-on: ubuntu-latest
    container: ${{ vars.SUREFOLD_IMAGE }}
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: surefold.db
          key: surefold-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: surefold-${{ matrix.shard }}-
      # Status 2 is bad input. Wrong and undecided rules are left for the merge to judge.
      - run: >
          surefold check "$TABLE" --shard ${{ matrix.shard }}/4 --cache surefold.db
          --format json -o shard-${{ matrix.shard }}.json || [ $? -ne 2 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  merge:
    needs: check
    runs-on: ubuntu-latest
    container: ${{ vars.SUREFOLD_IMAGE }}
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: surefold merge shard-*.json --baseline known-rules.json --format sarif -o rules.sarif
      - if: always()
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: rules.sarif
