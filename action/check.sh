#!/usr/bin/env bash
# The one step of action.yml. It keeps to bash 3, which macOS runners have.
set -euo pipefail

binary=${INPUT_BINARY:-$RUNNER_TEMP/dwarfdiff/bin/dwarfdiff}
if [[ -z ${INPUT_BINARY:-} && ! -x $binary ]]; then
    # From the action's directory, so that the caller's rust-toolchain.toml does not apply.
    (cd "$GITHUB_ACTION_PATH" && cargo install --locked --path . --root "$RUNNER_TEMP/dwarfdiff")
fi

arguments=()
inputs=(--)
if [[ -n ${INPUT_MERGE:-} ]]; then
    arguments+=(merge)
    while IFS= read -r -d '' report; do inputs+=("$report"); done < <(find "$INPUT_MERGE" -name report.json -print0)
else
    inputs+=("${INPUT_A:?give the inputs a and b, or merge}" "${INPUT_B:?give the inputs a and b, or merge}")
    arguments+=(${INPUT_SHARD:+"--shard=$INPUT_SHARD"})
fi
arguments+=(${INPUT_CONFIG:+"--config=$INPUT_CONFIG"} ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"})
while IFS= read -r line; do
    line=${line%$'\r'}
    arguments+=(${line:+"$line"})
done <<< "${INPUT_ARGUMENTS:-}"
for report in html=report.html json=report.json markdown=report.md sarif=report.sarif github-sarif=github.sarif junit=junit.xml; do
    arguments+=("--report=${report%=*}=$INPUT_REPORTS/${report#*=}")
done

# The report quotes the builds, and the runner takes a line that starts with :: for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
status=0
"$binary" "${arguments[@]}" "${inputs[@]}" || status=$?
echo "::$token::"

if ((status < 2)); then
    # GitHub drops a summary of more than 1 MiB, which --all can give. Without --all, it is abridged.
    if (($(wc -c < "$INPUT_REPORTS/report.md") < 1000000)); then
        cat "$INPUT_REPORTS/report.md"
    else
        "$binary" merge --format markdown -- "$INPUT_REPORTS/report.json" || (($? == 1))
    fi >> "$GITHUB_STEP_SUMMARY"
    sed -n 's/^  "verdict": "\([a-z]*\)",$/verdict=\1/p' "$INPUT_REPORTS/report.json" >> "$GITHUB_OUTPUT"
fi
exit "$status"
