name: Long run

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  properties:
    name: Random levels
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      # A run plays under a million levels, so each one gets levels of its own.
      - run: cargo test --release -p surefoot-core --test moving -- --nocapture
        env:
          SUREFOOT_STEPS: 100000000
          SUREFOOT_FIRST_SEED: ${{ github.run_number }}000000
      - run: cargo test --release -p surefoot-core --test properties
        if: ${{ !cancelled() }}
        env:
          SUREFOOT_SEEDS: 20000
