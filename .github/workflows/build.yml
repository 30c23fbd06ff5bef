name: Build, test and package

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  CI: "true"

jobs:
  # Both are built on Debian 12, whose libraries are the oldest that are supported.
  debian:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            steps: .ci/run && ./run package && ./run package portable
            packages: |
              build/clipjury_*.deb
              build/clipjury-*.tar.gz
          - name: windows
            steps: ./run test windows && ./run package windows
            packages: build/clipjury-*-windows-*
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/clipjury-build/windows
          key: ${{ matrix.name }}-${{ hashFiles('packaging/windows/libraries/*') }}
      - run: ${{ matrix.steps }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.packages }}

  # The suites ran under Wine. This tries the installed program on Windows itself.
  windows:
    needs: debian
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - name: Install, and run the commands on a long path with CJK
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process (Get-Item clipjury-*-setup.exe) -ArgumentList /S -Wait
          $env:PATH += ";$env:LOCALAPPDATA\Programs\clipjury"
          $study = Join-Path $env:RUNNER_TEMP ("猫 " + "x" * 150) ("y" * 150)
          clipjury demo --out $study
          clipjury check $study --format json | ConvertFrom-Json
          clipjury pack $study --web --for ann --out ann.zip

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # A hosted Mac has no OpenGL 3.3 for the renderer's tests.
      - run: ./run test -L windowless
      - run: ./run package
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/clipjury-*-macos-*.zip
