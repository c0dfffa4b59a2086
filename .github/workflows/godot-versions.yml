name: Godot versions

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: Godot ${{ matrix.release }}
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        release: [4.5.2-stable, 4.6.3-stable, 4.7-stable, 4.8-rc1]
    env:
      SUREFOOT_GODOT_RELEASE: ${{ matrix.release }}
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      # An official editor logs an error without fontconfig, even when headless.
      - run: .ci/apt-install libfontconfig1
      # The name of every GDScript test holds ".gd", and no other test's does.
      - run: cargo xtask test .gd
