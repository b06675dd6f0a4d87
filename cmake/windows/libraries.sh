#!/usr/bin/env bash
# Builds the libraries of the Windows build from the archives in sources.txt. ./dev calls this with the variables that
# toolchain.cmake reads. Qt becomes DLLs, and the rest become static libraries.
# shellcheck disable=SC2329 # The functions are called by a name that is worked out.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
archives=$(dirname "$TERRANE_WINDOWS_LIBRARIES")/windows-sources
cross=$TERRANE_WINDOWS_ENV/bin/x86_64-w64-mingw32-
host_compiler=$TERRANE_ENV/bin/x86_64-conda-linux-gnu-gcc
PATH=$PATH:$TERRANE_WINDOWS_ENV/bin

die() { echo "dev: $*" >&2; exit 1; }

# Prints the path of a library's archive, which is downloaded unless it is there.
archive_of() {
    local place checksum mirror file
    read -r _ place checksum < <(grep "^$1 " "$here/sources.txt")
    file=$archives/${place##*/}
    if [[ ! -e $file ]]; then
        # shellcheck disable=SC2016 # That is apt's own variable.
        mirror=${TERRANE_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)} || true
        [[ -n $mirror ]] || die "set TERRANE_DEBIAN_MIRROR to the address of a Debian mirror, or put ${place##*/} in $archives"
        curl -fsSL --create-dirs -o "$file.part" "${mirror%/}/pool/main/$place" ||
            die "$mirror no longer has ${place##*/}. Debian keeps old files in its snapshots; put it in $archives"
        mv "$file.part" "$file"
    fi
    sha256sum --check --status <<<"$checksum  $file" || die "$file has the wrong checksum; remove it"
    echo "$file"
}

# Takes the folder of the source and options for CMake.
with_cmake() {
    cmake -S "$1" -B built -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_POLICY_VERSION_MINIMUM=3.10 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build built --parallel "$(nproc)" --target install
}

# Takes the library's name and its sources, with any flags.
compile() {
    mkdir built
    (cd built && "${cross}gcc" -c -O2 -I"$prefix/include" "${@:2}" && "${cross}ar" rcs "$prefix/lib/lib$1.a" ./*.o)
}

keep_licence() { install -D -t "$prefix/licences/$name" "$@"; }

build_qt() {
    cp -r "$TERRANE_ENV"/include/{vulkan,vk_video} "$prefix/include"
    # In a unity build, this name clashes with one in Windows's headers.
    sed -i -E 's/(, |case )Font( \}|:)/\1QCss::Font\2/' src/gui/text/qcssparser.cpp
    # The editor has a style of its own, and this one needs widgets that are left out.
    sed -i /modernwindows/d src/plugins/styles/CMakeLists.txt
    with_cmake . -DBUILD_SHARED_LIBS=ON -DQT_HOST_PATH="$TERRANE_WINDOWS_ENV" -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF \
        -DINPUT_opengl=dynamic -DFEATURE_vulkan=ON -DFEATURE_{network,sql,dbus,printsupport,xml,concurrent,tabletevent}=OFF \
        -DFEATURE_{pkg_config,textodfwriter,gif,graphicsview,mdiarea,wizard,calendarwidget,fontdialog,lcdnumber,columnview}=OFF
    keep_licence LICENSES/*
    # These say whose code Qt includes, and under which of those licences.
    find src -name qt_attribution.json -not -path '*/wayland/*' -exec cat {} + >"$prefix/licences/qt/third-party.json"
}

build_boost() {
    with_cmake . -DBOOST_INCLUDE_LIBRARIES='json;serialization;test' -DBOOST_INSTALL_LAYOUT=system
    cp -r libs/*/include/boost libs/numeric/*/include/boost "$prefix/include"
    keep_licence LICENSE_1_0.txt
}

build_highway() {
    with_cmake . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    keep_licence LICENSE
}

build_luajit() {
    make -C src -j "$(nproc)" HOST_CC="$host_compiler" CROSS="$cross" TARGET_SYS=Windows BUILDMODE=static libluajit.a
    install -D -t "$prefix/include/luajit-2.1" src/{lua,luaconf,lualib,lauxlib,luajit}.h src/lua.hpp
    cp src/libluajit.a "$prefix/lib/libluajit-5.1.a"
    keep_licence COPYRIGHT
}

build_sqlite() {
    CC=$host_compiler CC_FOR_BUILD=$host_compiler ./configure --disable-tcl
    make sqlite3.c
    compile sqlite3 ../sqlite3.c
    cp sqlite3.h "$prefix/include"
    keep_licence LICENSE.md
}

build_zstd() {
    with_cmake build/cmake -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,LEGACY_SUPPORT}=OFF
    keep_licence LICENSE
}

build_deflate() {
    with_cmake . -DLIBDEFLATE_BUILD_{SHARED_LIB,GZIP}=OFF
    keep_licence COPYING
}

build_lz4() {
    with_cmake build/cmake -DLZ4_BUILD_CLI=OFF
    keep_licence lib/LICENSE
}

build_zlib() {
    compile z "$PWD"/*.c
    cp zlib.h zconf.h "$prefix/include"
    keep_licence LICENSE
}

# Qt's archive holds a recent libpng.
build_png() {
    cd src/3rdparty/libpng
    compile png "$PWD"/*.c
    cp png.h pngconf.h pnglibconf.h "$prefix/include"
    keep_licence LICENSE
}

build_xz() {
    with_cmake . -DXZ_{NLS,DOC,TOOL_XZ,TOOL_XZDEC,TOOL_LZMADEC,TOOL_LZMAINFO}=OFF
    keep_licence COPYING COPYING.0BSD
}

build_jpeg() {
    with_cmake . -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG,WITH_TOOLS,WITH_TESTS}=OFF
    keep_licence LICENSE.md README.ijg
}

build_lerc() {
    with_cmake . -DCMAKE_CXX_FLAGS='-DLERC_STATIC -include cstdint'
    keep_licence LICENSE NOTICE
}

build_tiff() {
    with_cmake . -Dtiff-{tools,tests,contrib,docs,cxx}=OFF -DCMAKE_C_FLAGS='-DLERC_STATIC -DLZMA_API_STATIC'
    keep_licence LICENSE.md
}

build_zip() {
    with_cmake . -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF -DENABLE_{BZIP2,LZMA,ZSTD,WINDOWS_CRYPTO}=OFF
    keep_licence LICENSE
}

# It has no archive of its own, since its header holds all of it.
build_xxhash() {
    cp "$TERRANE_ENV/include/xxhash.h" "$prefix/include"
    compile xxhash -O3 -DXXH_STATIC_LINKING_ONLY -DXXH_IMPLEMENTATION -x c "$prefix/include/xxhash.h"
}

# Takes a library's name, where to install it, and the name of its archive. It is built again if its recipe has changed.
provide() {
    local name=$1 prefix=$2 source=${3:-$1} recipe archive work
    recipe=$({ declare -f "build_$name"; grep "^$source " "$here/sources.txt"; } | sha256sum)
    [[ $(cat "$prefix/recipes/$name" 2>/dev/null) != "$recipe" ]] || return 0
    echo "dev: building $name for Windows" >&2
    archive=$(archive_of "$source")
    work=$prefix/work
    rm -rf "$work"
    mkdir -p "$work" "$prefix"/{include,lib,recipes}
    tar -xf "$archive" -C "$work" --strip-components=1
    # A subshell that is tested would run on after an error, so this one is waited for.
    (cd "$work" && "build_$name") >"$prefix/$name.log" 2>&1 &
    wait $! || die "$name did not build; see $prefix/$name.log"
    rm -rf "$work" "$prefix/$name.log"
    echo "$recipe" >"$prefix/recipes/$name"
}

for library in zlib zstd deflate lz4 xz jpeg lerc tiff zip sqlite highway luajit boost; do
    provide "$library" "$TERRANE_WINDOWS_LIBRARIES"
done
provide png "$TERRANE_WINDOWS_LIBRARIES" qt
provide xxhash "$TERRANE_WINDOWS_LIBRARIES" lz4
# These are only headers, and are the same on every system.
(cd "$TERRANE_ENV" && cp -ru --parents include/{glm,CLI} share/cmake/CLI11 "$TERRANE_WINDOWS_LIBRARIES")
install -C -D -m 644 -t "$TERRANE_WINDOWS_LIBRARIES/share/glm" "$here/glmConfig.cmake"
provide qt "$TERRANE_WINDOWS_QT"
