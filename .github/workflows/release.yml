name: Release

on:
  push:
    tags: ['v*']
  # A trial: it builds and tests, and makes no release.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux }
          - { runner: windows-2022, system: windows }
          - { runner: macos-15, system: macos }
          - { runner: macos-15-intel, system: macos }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - name: Keep the line ends that the tests expect
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Match the tag to the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.system == 'linux'
        with:
          init-shell: none
      - name: Build the packages
        run: python packaging/build ${{ matrix.system }} vscode ${{ matrix.system == 'linux' && 'web' || '' }}
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error
      - name: Try the wheel
        run: |
          python -m pip install --no-index target/dist/*.whl
          uscript check fixtures/game
          python -m unittest discover --start-directory packaging/python/tests
      - name: Try the npm package and the playground
        if: matrix.system == 'linux'
        working-directory: packaging/web
        run: |
          USCRIPT=$(command -v uscript) npm test
          CHROMIUM=$(command -v google-chrome) npm run browse ../../target/dist/playground
      - name: Run the tests
        run: cargo test --locked --no-fail-fast
        env:
          INSTA_UPDATE: 'no'

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        run: |
          zip --recurse-paths --move playground.zip playground
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
