#!/usr/bin/env bash
# Takes the folder of the lint build. Compiles core and plugins for Windows with that build's commands, checks that no
# function of ours is left undefined, and runs clang-tidy on the sources that only Windows has. It uses the Linux
# toolchain's headers for the libraries, so that it needs no download and no build of those.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cross=$TERRANE_WINDOWS_ENV/bin/x86_64-w64-mingw32-
flags=(-D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DNOMINMAX -DUNICODE -std=c++23 -isystem "$TERRANE_ENV/include")
objects=$(mktemp -d)
trap 'rm -r "$objects"' EXIT
cd "$1"

compile() {
    "${cross}g++" "${flags[@]}" -O0 -Wall -Wextra -Wpedantic -Wshadow -Werror -Wa,-mbig-obj -o "$(mktemp -p "$objects" --suffix .o)" "$@"
}
export -f compile
export cross objects
{
    ninja -t commands terrane_runtime | grep -e ' -c ' | grep -v all_linux | sed -E 's/^[^ ]+/compile/; s/ (-O3|-MD|-MT [^ ]+|-MF [^ ]+|-o [^ ]+)//g'
    printf 'compile -I %q -c %q\n' "$root/core" "$root/core/system/windows/desktop.cpp"
    for source in "$root"/core/system/windows/*.cpp; do
        [[ $source == */desktop.cpp ]] || printf '#include "%s"\n' "$source"
    done >"$objects/system.cpp"
    printf 'compile -I %q -Wno-subobject-linkage -c %q\n' "$root/core" "$objects/system.cpp"
} | xargs -d '\n' -P "$(nproc)" -I COMMAND bash -c "$(declare -p flags); COMMAND"

symbols() { "${cross}nm" --portability "$objects"/*.o | awk '$1 ~ /^_ZNK?7terrane/ && $2 '"$1"' "U" { print $1 }' | sort -u; }
missing=$(comm -23 <(symbols '==') <(symbols '!=') | "${cross}c++filt")
[[ -z $missing ]] || { echo "dev: Windows lacks these:"$'\n'"$missing" >&2 && exit 1; }

mapfile -t headers < <("${cross}g++" -xc++ -E -v /dev/null 2>&1 | sed -n 's/^ \(\/.*\(c++\|sysroot\).*\)/-isystem\1/p' | grep -v cc1plus)
find "$root/core" "$root/tests" -path '*/windows/*.cpp' -print0 | xargs -0 -P "$(nproc)" -I FILE clang-tidy --quiet FILE -- \
    --target=x86_64-w64-mingw32 -nostdinc++ "${headers[@]/#-isystem/-idirafter}" "${flags[@]}" -I"$root"/{core,core/sdk/include,app,tests} \
    -isystem"$TERRANE_ENV"/include/qt6{,/QtCore} -D{SOURCE_FOLDER,FIXTURE_FOLDER,TERRANE_COMPILER,CROSS_TOOLS,LINUX_TERRANE}='"x"' -DLIBRARY_EXTENSION='".dll"'
