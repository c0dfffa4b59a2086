name: Release

# A tag makes a draft release and publishes the demos. A run by hand only leaves both as artifacts.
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
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  library:
    name: Library for ${{ matrix.target }}
    runs-on: ${{ matrix.runner || 'ubuntu-24.04' }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - target: linux-x86_64
            rustup: --target x86_64-unknown-linux-gnu
          - target: linux-arm64
            rustup: --target aarch64-unknown-linux-gnu
          - target: windows-x86_64
            rustup: --target x86_64-pc-windows-msvc
            runner: windows-2025
          - target: macos
            rustup: --target aarch64-apple-darwin,x86_64-apple-darwin
            runner: macos-26
          - target: ios
            rustup: --target aarch64-apple-ios
            runner: macos-26
          # The runner has an NDK, and sets ANDROID_NDK_HOME.
          - target: android-arm64
            rustup: --target aarch64-linux-android
          - target: android-arm32
            rustup: --target armv7-linux-androideabi
          - target: android-x86_64
            rustup: --target x86_64-linux-android
          - target: web
            rustup: --component rust-src
          - target: web-threads
            rustup: --component rust-src
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update ${{ matrix.rustup }}
      - if: startsWith(matrix.target, 'linux')
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - if: startsWith(matrix.target, 'web')
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: cargo xtask build --target ${{ matrix.target }}
      - name: Check for 16 kB pages
        if: startsWith(matrix.target, 'android')
        run: test "$(readelf -lW "$BIN"/*/libsurefoot.so | awk '$1 == "LOAD" { print $NF }' | sort -u)" = 0x4000
      - name: Sign and notarise
        if: matrix.target == 'macos'
        env:
          MACOS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          MACOS_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: .ci/sign-macos "$BIN/macos/libsurefoot.dylib"
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.target }}
          path: ${{ env.BIN }}
          if-no-files-found: error

  zip:
    needs: library
    runs-on: ubuntu-24.04
    timeout-minutes: 15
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

  play:
    name: Play a game made with the zip on ${{ matrix.runner }}
    needs: zip
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-26]
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: actions/download-artifact@v5
        with:
          name: surefoot
          path: dist
      - run: cargo xtask package --test

  demos:
    name: Export the demos for the web
    needs: zip
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      GODOT: 4.6.3
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: surefoot
          path: dist
      - name: Fetch Godot and its web template
        working-directory: ${{ runner.temp }}
        run: |
          name=Godot_v$GODOT-stable
          gh release download "$GODOT-stable" --repo godotengine/godot \
            --pattern "${name}_linux.x86_64.zip" --pattern "${name}_export_templates.tpz"
          unzip "${name}_linux.x86_64.zip"
          echo "GODOT4_BIN=$PWD/${name}_linux.x86_64" >>"$GITHUB_ENV"
          templates=$HOME/.local/share/godot/export_templates/$GODOT.stable
          mkdir -p "$templates"
          unzip -j "${name}_export_templates.tpz" 'templates/web_dlink_nothreads_*' -d "$templates"
      - run: unzip -o dist/surefoot.zip 'addons/surefoot/bin/*' -d godot-project
      - run: .ci/export-demos dist/web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  release:
    if: github.ref_type == 'tag'
    needs: [ci, play]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: surefoot
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" surefoot.zip --draft --generate-notes --verify-tag

  pages:
    name: Publish the demos
    needs: [demos, release]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
