# Recomputes the experiments and compares them with results/reference: the quick tier each night, and
# the full one on Sundays. Experiments whose corpora are not under ROOMLAB_DATA are skipped.
name: nightly

on:
  schedule:
    - cron: "17 2 * * 1-6"
    - cron: "17 2 * * 0"
  workflow_dispatch:
    inputs:
      tier:
        type: choice
        options: [quick, full]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 360
    env:
      TIER: ${{ inputs.tier || (github.event.schedule == '17 2 * * 0' && 'full' || 'quick') }}
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git make
      - uses: actions/checkout@v4
      - run: make nightly TIER="$TIER"
      - if: always()
        run: cat results/check.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: |
            results
            !results/cache
