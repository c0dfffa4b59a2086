name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    name: Lint and test
    runs-on: ubuntu-24.04
    # Pinned, so that a new clippy cannot fail a change that has nothing to do with it.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  determinism:
    name: Golden hash on ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: x86_64
            command: .ci/determinism
          - name: aarch64
            command: .ci/determinism aarch64
          - name: Windows
            command: .ci/determinism windows
          - name: wasm32
            command: .ci/determinism wasm32
    steps:
      - uses: actions/checkout@v5
      # Emscripten brings Node with it.
      - if: matrix.name == 'wasm32'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - if: matrix.name == 'wasm32'
        run: dirname "$EMSDK_NODE" >>"$GITHUB_PATH"
      - run: ${{ matrix.command }}
