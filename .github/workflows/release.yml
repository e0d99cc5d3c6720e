# Keeps a pull request open that turns the changesets into versions and changelogs. Merging it publishes to npm only
# if the repository has the variable PUBLISH set to "true" and the secret NPM_TOKEN.
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: npm run test:packages
      - uses: changesets/action@v1
        with:
          version: npm run version-packages
          # Changesets publishes through pnpm, which must be on PATH.
          publish: ${{ vars.PUBLISH == 'true' && 'npm run pnpm -- exec changeset publish' || '' }}
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
