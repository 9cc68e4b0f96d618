# What the scripts share: where things are, installing packages, and running CMake quietly.
# shellcheck shell=bash
# shellcheck disable=SC2034 # the variables are for the scripts that source this file

set -euo pipefail

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null && pwd)
build_dir=${THORP_BUILD_DIR:-$root/build}
jobs=${THORP_JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}

# The system's own Python sees the system's packages, and the first on the PATH may not.
python=/usr/bin/python3
[[ -x $python ]] || python=python3

# Each is a Debian package, and how to tell that it or an equivalent is present.
build_packages=(
    gcc:command:cc
    libc6-dev:header:stdlib.h
    cmake:command:cmake
    ninja-build:command:ninja
    pkg-config:command:pkg-config
    libxxhash-dev:header:xxhash.h
    libzstd-dev:library:libzstd
    libssl-dev:library:openssl
)
game_packages=(libsdl2-dev:library:sdl2 libsdl2-ttf-dev:library:SDL2_ttf
    'libsdl2-image-dev:library:SDL2_image >= 2.6' libsdl2-mixer-dev:library:SDL2_mixer
    libexpat1-dev:library:expat fonts-dejavu-core:font:DejaVuSans.ttf
    fonts-wqy-microhei:font:wqy-microhei.ttc)
socket_packages=(libwebsockets-dev:library:libwebsockets)
mod_packages=('libcurl4-openssl-dev:library:libcurl >= 7.85' libarchive-dev:library:libarchive)
plugin_packages=(g++:command:c++ wabt:command:wat2wasm liblua5.4-dev:library:lua5.4)
lua_packages=(liblua5.4-dev:library:lua5.4 libluajit-5.1-dev:library:luajit)
test_packages=(libcmocka-dev:library:cmocka parallel:command:parallel
    curl:command:curl iproute2:command:ss
    xvfb:command:Xvfb xdotool:command:xdotool
    graphviz:command:dot python3-jsonschema:python:jsonschema "${plugin_packages[@]}"
    clang:command:clang lld:command:wasm-ld)
wasm_packages=(clang:command:clang lld:command:wasm-ld wasi-libc:file:/usr/include/wasm32-wasi/stdlib.h
    libclang-rt-dev-wasm32:clang-runtime:wasm32-wasi nodejs:command:node)

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$*"
    exit 1
}

# Shows a command's output, on standard error, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    say "$output"
    return 1
}

has_font() {
    local folder
    for folder in "${THORP_FONTS:-}" /usr{,/local}/share/fonts{,/*,/*/*} {"${HOME:-}",}/Library/Fonts \
        "${HOME:-}"/.local/share/fonts; do
        [[ ! -f $folder/$1 ]] || return 0
    done
    return 1
}

is_present() {
    local kind name
    IFS=: read -r _ kind name <<<"$1"
    [[ $name ]] || die "Say how to tell that the package $1 is present."
    case $kind in
    command) command -v "$name" ;;
    file) [[ -e $name ]] ;;
    header) "${CC:-cc}" -E -x c - <<<"#include <$name>" ;;
    font) has_font "$name" ;;
    library) pkg-config --exists "$name" ;;
    python) "$python" -c "import $name" ;;
    clang-runtime) [[ -f $(clang --target="$name" -rtlib=compiler-rt -print-libgcc-file-name) ]] ;;
    *) false ;;
    esac >/dev/null 2>&1
}

# require PACKAGE:KIND:NAME...   is_present lists the kinds.
require() (
    local wanted missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y)
    # Scripts take turns, since apt's update does not wait, and a package half unpacked looks present.
    if command -v flock >/dev/null; then
        exec 8<"$root/scripts/common.sh"
        flock 8
    fi
    for wanted in "$@"; do
        is_present "$wanted" || missing+=("${wanted%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0
    command -v apt-get >/dev/null ||
        die "Install these packages (their Debian names are given), then try again: ${missing[*]}"
    say "Installing ${missing[*]}"
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || die "Run this as root, then try again: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One broken source fails the update, yet the install may still work.
    quietly "${apt[@]}" update 8<&- || true
    quietly "${apt[@]}" -o DPkg::Lock::Timeout=120 install --no-install-recommends "${missing[@]}" 8<&- ||
        die "Could not install ${missing[*]}."
)

# Installs what package.json lists, unless that is done.
require_node_tools() {
    require nodejs:command:node npm:command:npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        quietly npm ci --ignore-scripts --no-audit --prefix "$root"
}

# configure DIRECTORY [CMAKE_OPTION]...
configure() {
    local directory=$1
    shift
    # The tests stay off until something asks for them, so that a first run needs less.
    [[ -e $directory/CMakeCache.txt ]] || set -- -G Ninja -DTHORP_TESTS=OFF "$@"
    quietly cmake -S "$root" -B "$directory" "$@" ||
        die "Could not configure the build. If $directory is left from another place or compiler, delete it."
}

# build DIRECTORY [CMAKE_OPTION]...
build() (
    mkdir -p -- "$1"
    [[ -e $1/CMakeCache.txt ]] || say "Building Thorp in $1"
    # Two commands started together take turns, instead of spoiling each other's files.
    if command -v flock >/dev/null; then
        exec 9>"$1/.lock"
        flock 9
    fi
    configure "$@" 9>&-
    quietly cmake --build "$1" --parallel "$jobs" 9>&- || die "The build failed."
)

# build_target TARGET...   Only these, in the usual build.
build_target() (
    mkdir -p -- "$build_dir"
    if command -v flock >/dev/null; then
        exec 9>"$build_dir/.lock"
        flock 9
    fi
    [[ -e $build_dir/build.ninja ]] || configure "$build_dir" 9>&-
    quietly cmake --build "$build_dir" --parallel "$jobs" --target "$@" 9>&- || die "The build failed."
)

# Lists the project's files with a name like one of the patterns, each ended by a zero byte.
project_files() {
    local pattern names=(-false)
    for pattern in "$@"; do
        names+=(-o -name "$pattern")
    done
    find "$root" -mindepth 1 -type d \( -name .git -o -name .cache -o -name node_modules \
        -o -path "$root/build*" -o -exec test -e '{}/CMakeCache.txt' \; \) -prune -o -type f \( "${names[@]}" \) -print0
}

# macOS always has a screen, and no variable that names it.
has_display() {
    [[ ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE == darwin* ]]
}

# `start` runs a command in the background, with at most $jobs at once.
running=0 background_status=0
start() {
    ((running < jobs)) || wait_for_one
    { "$@" || die "FAILED: $*"; } &
    running=$((running + 1))
}

wait_for_one() {
    wait -n || background_status=1
    running=$((running - 1))
}

wait_for_all() {
    while ((running > 0)); do
        wait_for_one
    done
}
