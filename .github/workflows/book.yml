name: book

on:
  push:
  pull_request:
  schedule:
    - cron: "17 21 * * 0"
  workflow_dispatch:

permissions: {}

jobs:
  check:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  # The build checks every number again, now with the public addresses in the pages.
  build:
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v5
      - run: python3 -m venv .tools && .tools/bin/pip install -q uv && .tools/bin/uv run mkdocs build
        env:
          MIWAKE_SITE_URL: ${{ steps.pages.outputs.base_url }}/
          MIWAKE_REPO_URL: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  # What a reader who installs today gets. New releases drop old Pythons, so this
  # takes the newest Python too.
  newest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Require the newest NumPy, SciPy and scikit-learn
        run: |
          for name in numpy scipy scikit-learn; do
            version=$(pip index versions --json "$name" | jq -er .latest)
            sed -i -E "s/\"$name==[^\"]+\"/\"$name==$version\"/" pyproject.toml
            grep -F "\"$name==$version\"" pyproject.toml
          done
        shell: bash
      - run: .ci/run
