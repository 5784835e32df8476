# Tests and builds on each system. For a tag, it drafts a release with what was built.
# This has been checked with actionlint, and has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    # Linux builds on Debian 12, so that the binary runs with a glibc as old as that.
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { name: macos-aarch64, runner: macos-latest }
          - { name: windows-x86_64, runner: windows-latest }
    defaults:
      run:
        shell: bash
    env:
      CARGO_INCREMENTAL: 0
      INSTA_UPDATE: "no"
      NAME: tavern-${{ matrix.name }}
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Test
        run: |
          # macOS starts a shell with 256 descriptors.
          if [ "$RUNNER_OS" = macOS ]; then ulimit -n 4096; fi
          cargo test --locked --no-fail-fast
      - name: Build
        run: |
          cargo build --release --locked
          mkdir dist "$NAME"
          cp -r README.md SECURITY.md LICENSE-* docs packaging "$NAME"
      - name: Pack for Linux or macOS
        if: runner.os != 'Windows'
        run: cp target/release/tavern "$NAME" && tar -czf "dist/$NAME.tar.gz" "$NAME"
      - name: Pack for Windows
        if: runner.os == 'Windows'
        run: cp target/release/tavern.exe "$NAME" && 7z a "dist/$NAME.zip" "$NAME"
      - name: Pack for Debian
        if: runner.os == 'Linux'
        env:
          DEBFULLNAME: ${{ github.actor }}
          DEBEMAIL: ${{ github.actor_id }}+${{ github.actor }}@users.noreply.github.com
        run: packaging/build-deb target/release/tavern dist
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tavern* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes tavern* SHA256SUMS
