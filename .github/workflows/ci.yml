name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          node: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  git-install:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          # npm clones this checkout.
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: npm run test:git-install

  api-reference:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: npm run docs:api
      - uses: actions/upload-artifact@v4
        with:
          name: api-reference
          path: output/api
