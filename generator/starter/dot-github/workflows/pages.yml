# Publishes the site on GitHub Pages. Once, in the repository's settings:
#   Pages > Source: GitHub Actions
#   Secrets and variables > Actions > Variables: PUZZLESITE = where pip finds the generator,
#   as git+https://... or the path of a wheel in this repository
name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "7,37 * * * *" # only looks whether a post, a hint or a solution has fallen due
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write
  actions: write # to keep the schedule on

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  look:
    runs-on: ubuntu-latest
    outputs:
      due: ${{ steps.look.outputs.due }}
    steps:
      - uses: actions/cache/restore@v5
        with:
          path: next.txt
          key: next-${{ github.sha }}-
          restore-keys: next-${{ github.sha }}-
      - id: look
        name: Look
        run: | # next.txt has the time at which the site next changes, if it ever does
          due=true
          if [ "$GITHUB_EVENT_NAME" = schedule ] && [ -f next.txt ]; then
            next=$(cat next.txt)
            if [ -z "$next" ] || [ "$(date -d "$next" +%s)" -gt "$(date +%s)" ]; then due=false; fi
          fi
          echo "due=$due" >> "$GITHUB_OUTPUT"

  publish:
    needs: look
    if: needs.look.outputs.due == 'true'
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
      - uses: actions/cache@v5
        with:
          path: .cache
          key: build-${{ github.run_id }}
          restore-keys: build-
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        run: | # at the base_url of site.toml if it has one, or else where Pages serves it
          now=$(date -u +%FT%TZ)
          if grep -Eq "^[[:space:]]*base_url[[:space:]]*=[[:space:]]*[\"']http" site.toml; then
            puzzlesite build --now "$now"
          else
            puzzlesite build --now "$now" --base-url "$BASE_URL"
          fi
          puzzlesite next --now "$now" > next.txt
          rm build/.puzzlesite-files.json
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build
          include-hidden-files: true # for .well-known/
      - id: deploy
        uses: actions/deploy-pages@v5
      - uses: actions/cache/save@v5
        with:
          path: next.txt
          key: next-${{ github.sha }}-${{ github.run_id }}
      - name: Keep the schedule on # GitHub stops it after 60 days with no commit
        if: github.event_name == 'schedule'
        continue-on-error: true
        run: gh workflow enable "$GITHUB_WORKFLOW"
        env:
          GH_TOKEN: ${{ github.token }}
