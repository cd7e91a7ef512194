name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    outputs:
      published: ${{ steps.results.outputs.published }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: results
        name: Look for published results
        run: |
          if [ -d transcripts/published ]; then
            echo "published=true" >> "$GITHUB_OUTPUT"
          else
            echo "::notice::There is no transcripts/published folder, so there is no leaderboard to deploy."
          fi
      - if: steps.results.outputs.published
        uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: steps.results.outputs.published
        name: Write the leaderboard
        run: |
          pip install -c constraints.txt .
          cancelbench report transcripts/published --site site
      - if: steps.results.outputs.published
        uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    if: needs.build.outputs.published
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
