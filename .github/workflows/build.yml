# Every step is a script that runs on a contributor's machine too: see docs/internals/releasing.md.
name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  PYTHONUNBUFFERED: "1"

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    # The reference pictures were made with this Debian's Mesa and fonts.
    container:
      image: python:3.11-bookworm
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Let git read a checkout that belongs to the runner
        run: git config --global safe.directory '*'
      - run: .ci/run --without-wine

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python scripts/test.py --without-opengl

  app-linux:
    runs-on: ubuntu-24.04
    # The app runs on this release's glibc, 2.36, and later ones.
    container:
      image: python:3.11-bookworm
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/packages
      - run: python scripts/package.py
      - run: python scripts/release/pack.py
      - uses: actions/upload-artifact@v6
        with:
          name: app-linux
          path: dist/knotdice-*
          if-no-files-found: error
      - run: xvfb-run --auto-servernum python scripts/release/start.py dist/knotdice-*

  app:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python scripts/package.py
      - run: python scripts/release/pack.py
      - uses: actions/upload-artifact@v6
        with:
          name: app-${{ matrix.os }}
          path: dist/knotdice-*
          if-no-files-found: error
      # This comes after the upload, so that nothing of it is in what players get.
      - name: Fetch a software OpenGL, since Windows has none
        if: runner.os == 'Windows'
        continue-on-error: true
        uses: f3d-app/install-mesa-windows-action@v1
        with:
          path: ${{ github.workspace }}\software-opengl
      - run: python scripts/release/start.py dist/knotdice-* --may-lack-opengl --libraries software-opengl

  release:
    if: github.ref_type == 'tag'
    needs: [test-linux, test, app-linux, app]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: app-*
          path: dist
          merge-multiple: true
      - run: python3 scripts/release/publish.py "$GITHUB_REF_NAME" dist/knotdice-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
