#!/usr/bin/env bash
# Takes the folder of the builds. Runs terrane-kernels on Linux and under Wine in turn, and prints the least times.
set -euo pipefail
for _ in 1 2 3; do
    "$1/release/bin/terrane-kernels" | sed 's/^/linux /'
    "$(dirname "${BASH_SOURCE[0]}")/../../support/windows/under_wine.sh" "$1/windows/bin/terrane-kernels.exe" | sed 's/^/windows /'
done | awk '
    !(($1, $2) in least) || $3 < least[$1, $2] { least[$1, $2] = $3 }
    !($2 in result) { result[$2] = $4; names[++count] = $2 }
    result[$2] != $4 { print "the results of " $2 " differ"; failed = 1 }
    END {
        printf "%-20s %10s %10s %6s\n", "", "Linux", "Wine", "ratio"
        for (at = 1; at <= count; ++at) {
            linux = least["linux", names[at]]; wine = least["windows", names[at]]
            printf "%-20s %7.1f ms %7.1f ms %6.2f\n", names[at], 1000 * linux, 1000 * wine, wine / linux
        }
        exit failed
    }'
