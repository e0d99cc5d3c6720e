name: Set up
description: Installs Node, restores pnpm's store and turbo's cache, and builds the workspace.

inputs:
  node:
    description: The major version of Node.
    default: "22"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: ${{ inputs.node }}
    - id: store
      run: echo "path=$(npm run -s pnpm -- store path)" >> "$GITHUB_OUTPUT"
      shell: bash
    - uses: actions/cache@v4
      with:
        path: ${{ steps.store.outputs.path }}
        key: pnpm-${{ runner.os }}-${{ hashFiles('pnpm-lock.yaml') }}
        restore-keys: pnpm-${{ runner.os }}-
    # Each commit saves its own cache, and starts from the latest one.
    - uses: actions/cache@v4
      with:
        path: .turbo/cache
        key: turbo-${{ github.job }}-${{ inputs.node }}-${{ github.sha }}
        restore-keys: turbo-${{ github.job }}-${{ inputs.node }}-
    - run: npm run setup
      shell: bash
