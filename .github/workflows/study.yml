name: Run a study

on:
  workflow_dispatch:
    inputs:
      study:
        description: A built-in study, or the path of a study file
        default: claude-versions
        required: true
      model:
        description: A model in place of the study's own, such as anthropic/claude-sonnet-5-6
      budget:
        description: The most to spend, in dollars, counting earlier tries at the same study and model
        required: true
      dry_run:
        description: Only estimate the cost
        type: boolean
        default: true

permissions:
  contents: read

concurrency:
  group: study
  cancel-in-progress: false

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 355
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make install
      - name: Fetch what earlier tries paid for
        uses: actions/cache/restore@v4
        with:
          path: runs/study
          key: study:${{ inputs.study }}:${{ inputs.model }}:${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: "study:${{ inputs.study }}:${{ inputs.model }}:"
      - name: Run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          STUDY: ${{ inputs.study }}
          MODEL: ${{ inputs.model }}
          BUDGET: ${{ inputs.budget }}
          DRY_RUN: ${{ inputs.dry_run && 'yes' || '' }}
        # The interrupt comes before the job's own limit, so that the episodes are kept.
        run: >-
          timeout --foreground --signal INT 330m .venv/bin/cancelbench run "$STUDY" --budget "$BUDGET" --out runs/study
          ${MODEL:+--model "$MODEL"} ${DRY_RUN:+--dry-run}
      - name: Keep the episodes for the next try
        if: always() && !inputs.dry_run
        uses: actions/cache/save@v4
        with:
          path: runs/study
          key: study:${{ inputs.study }}:${{ inputs.model }}:${{ github.run_id }}-${{ github.run_attempt }}
      - if: always() && !inputs.dry_run
        uses: actions/upload-artifact@v4
        with:
          name: run
          overwrite: true
          path: |
            runs/study
            !runs/study/logs
            !runs/study/report-pages

  publish:
    needs: run
    if: ${{ !inputs.dry_run }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      actions: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.ref }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: run
          path: runs/study
      - run: make publish RUNS=runs/study
      - name: Commit the results, and deploy the board
        env:
          GH_TOKEN: ${{ github.token }}
          STUDY: ${{ inputs.study }}
        # A push made with the workflow's own token starts no other workflow.
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add transcripts/published README.md docs/results.md
          git diff --cached --quiet || git commit --message "Publish the results of $STUDY"
          git push
          gh workflow run pages.yml
