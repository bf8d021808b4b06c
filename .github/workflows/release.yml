# Builds the download for each system, plays an event with it, and attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

defaults:
  run:
    shell: bash

jobs:
  draft:
    runs-on: ubuntu-24.04
    steps:
      - name: Open a draft release, unless an earlier run has
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >-
          gh release view "$GITHUB_REF_NAME" ||
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Musterhall $GITHUB_REF_NAME"
          --notes "To start it, see docs/download.md. CHANGELOG.md says what is new."

  download:
    needs: draft
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, file: musterhall-windows.zip }
          - { runner: macos-15, file: musterhall-macos-apple-silicon.tar.gz }
          - { runner: macos-15-intel, file: musterhall-macos-intel.tar.gz }
          - { runner: ubuntu-24.04, file: musterhall-linux.tar.gz }
    runs-on: ${{ matrix.runner }}
    env:
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build
        run: python packaging/build.py dist
      - name: Play an event with it
        run: |
          python -m pip install --quiet --requirement requirements-dev.txt
          python -m tests.installed bundle dist
      - name: Pack it as a zip
        if: runner.os == 'Windows'
        working-directory: dist
        run: python -m zipfile --create "$FILE" musterhall
      - name: Pack it as a tar, which keeps links and permissions
        if: runner.os != 'Windows'
        working-directory: dist
        run: tar -czf "$FILE" musterhall
      - name: Attach it
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release upload "$GITHUB_REF_NAME" "dist/$FILE" --clobber
