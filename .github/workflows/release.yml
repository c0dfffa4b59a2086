name: Release

# A tag makes a draft release. A run by hand only leaves the zip as an artifact.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  BIN: godot-project/addons/surefoot/bin

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  library:
    name: Library for ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, since players need a C library at least as new as the builder's.
          - platform: linux-x86_64
            runner: ubuntu-22.04
          - platform: linux-arm64
            runner: ubuntu-22.04-arm
          # With the C runtime linked in, players need no Visual C++ redistributable.
          - platform: windows-x86_64
            runner: windows-2022
            rustflags: -C target-feature=+crt-static
          - platform: macos
            runner: macos-15
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Build the library, and play an exported game with it
        run: "cargo xtask test release::"
      - name: Add Intel Macs
        if: matrix.platform == 'macos'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --release --package surefoot-godot --target x86_64-apple-darwin
          lipo -create -output "$BIN/macos/libsurefoot.dylib" \
            target/release/libsurefoot.dylib target/x86_64-apple-darwin/release/libsurefoot.dylib
          codesign --force --sign - "$BIN/macos/libsurefoot.dylib"
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: ${{ env.BIN }}
          if-no-files-found: error

  zip:
    needs: [ci, library]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: actions/download-artifact@v5
        with:
          pattern: library-*
          merge-multiple: true
          path: ${{ env.BIN }}
      - run: cargo xtask package --prebuilt
      - uses: actions/upload-artifact@v4
        with:
          name: surefoot
          path: dist/surefoot.zip
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/surefoot.zip --draft --generate-notes --verify-tag
