# Publishes the site on GitHub Pages. Once, in the repository's settings:
#   Pages > Source: GitHub Actions
#   Secrets and variables > Actions > Variables: PUZZLESITE = where pip finds the generator,
#   as git+https://... or the path of a wheel in this repository
name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 0 * * *" # daily, for solutions and posts that have fallen due
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the generator
        run: python -m pip install "${PUZZLESITE:?Set the repository variable PUZZLESITE}"
        env:
          PUZZLESITE: ${{ vars.PUZZLESITE }}
      - name: Install what the posts' code needs
        if: hashFiles('requirements.txt') != ''
        run: python -m pip install -r requirements.txt
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        run: | # at the base_url of site.toml if it has one, or else where Pages serves it
          if grep -Eq "^[[:space:]]*base_url[[:space:]]*=[[:space:]]*[\"']http" site.toml; then
            puzzlesite build
          else
            puzzlesite build --base-url "$BASE_URL"
          fi
          rm build/.puzzlesite-files.json
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build
          include-hidden-files: true # for .well-known/
      - id: deploy
        uses: actions/deploy-pages@v5
