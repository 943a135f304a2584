name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  bootstrap:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - name: Compare stages 2 and 3
        if: failure() && hashFiles('build/stage3/bin/xiom') != ''
        run: ./bootstrap.sh compare --json build/stage2/bin/xiom build/stage3/bin/xiom
