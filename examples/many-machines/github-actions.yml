# Copy this to .github/workflows/, and set the variable EVERYTICK_GIT to the URL of everytick's repository.
name: Flaky tests
on: [push, pull_request]

permissions:
  contents: read

jobs:
  # One build serves all shards, since `merge` refuses the reports of different versions.
  build:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --root . --git "$URL" everytick
        env:
          URL: ${{ vars.EVERYTICK_GIT }}
      - uses: actions/upload-artifact@v4
        with: { name: everytick, path: bin/everytick }

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - uses: actions/download-artifact@v4
        with: { name: everytick, path: .tools }
      - run: |
          chmod +x .tools/everytick
          .tools/everytick test --shard "$INDEX/$COUNT" --report "shard-$INDEX.json"
        env:
          INDEX: ${{ matrix.index }}
          COUNT: ${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.index }}
          path: shard-${{ matrix.index }}.json

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      # `merge` takes the reporter, the output file and the file of schedules from package.json.
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - run: |
          chmod +x everytick
          ./everytick merge --reporter junit --output junit.xml shard-*.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: junit, path: junit.xml }
