name: Desktop

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            app: dist/linux-unpacked/limpid
            display: xvfb-run -a
          - os: windows-latest
            app: dist/win-unpacked/Limpid.exe
          - os: macos-latest
            app: dist/mac-arm64/Limpid.app/Contents/MacOS/Limpid
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ runner.os }}-${{ hashFiles('models/catalogue.json') }}
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Allow Chromium's sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the browser that other people's windows use
        run: npx playwright install chromium
      - name: Drive the packaged app
        run: ${{ matrix.display }} npm run test:browser
        env:
          LIMPID_E2E: electron
          LIMPID_APP: ${{ github.workspace }}/${{ matrix.app }}
      - uses: actions/upload-artifact@v4
        with:
          name: limpid-${{ runner.os }}
          path: |
            dist/*.AppImage
            dist/*.dmg
            dist/*.exe
