# Builds, tests and packages gmr with the runtimes for Linux, Windows, the web and macOS.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CCACHE_MAXSIZE: 2G

jobs:
  macos:
    name: macOS
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/gmr
            ~/Library/Caches/ccache
          key: macos-${{ github.sha }}
          restore-keys: macos-
      - run: ./dev build
      # The other tests drive a window through X11.
      - run: ./dev test -R '^((unit|api|game)\.|apps\.export\.(macos|package)$)'
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: runtime-macos
          path: build/release/runtimes/macos
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: dist
          if-no-files-found: error

  debian:
    name: Linux, Windows and the web
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init --shm-size 2g # to reap the tests' orphans, and for Chromium
    timeout-minutes: 120
    # Its packages take in the Mac's runtime, and are made without it if that job fails.
    needs: macos
    if: ${{ !cancelled() }}
    env:
      LC_ALL: C.UTF-8
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git zstd
      - uses: actions/checkout@v4
      - name: Let git read the checkout
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/gmr
            ~/.cache/ccache
          key: debian-${{ github.sha }}
          restore-keys: debian-
      - name: Install micromamba, which fetches Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - uses: actions/download-artifact@v4
        if: needs.macos.result == 'success'
        with:
          name: runtime-macos
          path: build/release/runtimes/macos
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux-windows
          path: dist
          if-no-files-found: error
