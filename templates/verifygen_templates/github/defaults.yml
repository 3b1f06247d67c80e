# What the workflow has where the spec's `github` key is silent.
on:
  # Other branches are checked by their pull requests, which would otherwise run twice for each push.
  push: {branches: [main, master, develop, trunk], tags: ['**']}
  pull_request:
  merge_group:
  workflow_dispatch:
permissions: {contents: read}
runs-on: ubuntu-latest
steps: []
