name: dwarfdiff
description: Check that two builds mean the same, and say what caused it if they do not
branding:
  icon: layers
  color: blue

inputs:
  a:
    description: The first build, a file or a directory
  b:
    description: The second build
  config:
    description: The policy file, if it is not dwarfdiff.toml
  fail-on:
    description: The mildest class that fails, in place of the policy's
  shard:
    description: Compare only this share of the files, as K/N
  arguments:
    description: Further arguments, one on each line
  merge:
    description: Instead of comparing, merge every report.json below this directory
  reports:
    description: The directory for report.html, report.json, report.md, report.sarif, github.sarif and junit.xml
    default: dwarfdiff-reports
  binary:
    description: A dwarfdiff that is already installed. Without it, the action builds its own with cargo.

outputs:
  verdict:
    description: The worst class of all findings
    value: ${{ steps.check.outputs.verdict }}

runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none is ever read as shell code.
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        INPUT_A: ${{ inputs.a }}
        INPUT_B: ${{ inputs.b }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_BINARY: ${{ inputs.binary }}
