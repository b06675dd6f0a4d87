#!/usr/bin/env bash
# Runs a program under Wine. Wine's desktop would inherit a pipe and outlive the program, so the output goes by a file.
# The PATH gets the program's folder, for the runtime's DLL, and the bridges.
bin=$(realpath "$(dirname "$1")")
export WINEPATH="Z:${bin%/*}/tests/bridges;Z:$bin"
output=$(mktemp)
trap 'cat "$output"; rm "$output"' EXIT
# With random addresses, now and then a process finds those taken that Wine needs, and does not start.
setarch --addr-no-randomize wine "$@" >"$output" 2>&1
