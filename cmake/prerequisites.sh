# shellcheck shell=bash disable=SC2034  # `need` finds the lists by name.
# What ./run installs: from Debian's packages on Linux, and from conda-forge's on a Mac.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/clipjury-build
mac_libraries=$cache/macos
newest_libraries=$cache/newest

build_packages=(
    g++ cmake ninja-build pkg-config
    libimgui-dev libstb-dev libglfw3-dev python3-glad libgl-dev libgl1-mesa-dri
    libavcodec-dev libavfilter-dev libavformat-dev libswresample-dev libswscale-dev
    libwebp-dev libopenal-dev libpango1.0-dev libcairo2-dev libglib2.0-dev libgtk-3-dev
    libsqlite3-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev libcsv-dev libxxhash-dev
    libcli11-dev libfmt-dev libkainjow-mustache-dev libutf8proc-dev libboost-math-dev
    libzip-dev libfontconfig-dev fonts-inter fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
)
test_packages=(
    catch2 librapidcheck-dev python3 ffmpeg webp sqlite3
    xvfb xauth libxtst6 python3-xlib
    chromium chromium-driver firefox-esr python3-websocket
    webkit2gtk-driver gstreamer1.0-libav gstreamer1.0-plugins-good gstreamer1.0-plugins-bad
)
lint_packages=(git clang-format-19 clang-tidy-19 flake8 mypy shellcheck)
bench_packages=(mpv)
package_packages=(dpkg-dev file patchelf libglib2.0-bin shared-mime-info adwaita-icon-theme)
cross_packages=(clang-tidy-19)
windows_packages=(
    g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev make meson nasm tcl nsis zip
)
wine_packages=(wine wine64)
bare_root_packages=(debootstrap)
newest_packages=(imgui glfw glad libgl-devel gtk3 glib 'ffmpeg=*=gpl*' openal-soft libzip catch2)
mac_packages=(
    cmake ninja pkg-config imgui glfw glad 'ffmpeg=*=gpl*' libwebp openal-soft pango cairo glib
    expat zlib sqlitecpp tomlplusplus nlohmann_json xxhash cli11 fmt libutf8proc libboost-headers
    libzip fontconfig catch2 rapidcheck
)

install() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is installed. docs/reference/install.md lists what is needed." >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# conda_install FOLDER PACKAGE...
conda_install() {
    if ! command -v micromamba >/dev/null; then
        echo "This needs $2 from conda-forge. Install micromamba, and run it again." >&2
        exit 1
    fi
    micromamba create -q -y -p "$1" --override-channels -c conda-forge "${@:2}" >&2
}

# use_conda_program PROGRAM PACKAGE puts that one program on the PATH, and none that came with it.
use_conda_program() {
    [[ -x $cache/$1/bin/$1 ]] || conda_install "$cache/$1" "$2"
    mkdir -p "$cache/bin"
    ln -sf "$cache/$1/bin/$1" "$cache/bin/"
    PATH=$cache/bin:$PATH
}

use_newest_libraries() {
    local made=$newest_libraries/made-from
    if [[ ! -f $made || $(<"$made") != "${newest_packages[*]}" ]]; then
        conda_install "$newest_libraries" "${newest_packages[@]}"
        echo "${newest_packages[*]}" >"$made"
    fi
}

use_zig() { use_conda_program zig zig=0.15; }

# conda-forge has neither libcsv nor Kainjow's Mustache, which is one header.
prepare_mac() {
    local mustache=$mac_libraries/include/kainjow/mustache.hpp
    if [[ ! -f $mustache ]]; then
        brew install libcsv
        conda_install "$mac_libraries" "${mac_packages[@]}"
        curl -fsSL --create-dirs -o "$mustache" \
            https://raw.githubusercontent.com/kainjow/Mustache/v4.1/mustache.hpp
    fi
    PATH=$mac_libraries/bin:$PATH
}

# need LIST... installs those of the lists above.
need() {
    if [[ $(uname) == Darwin ]]; then
        prepare_mac
        return
    fi
    local list members packages=()
    for list in "$@"; do
        members="${list}_packages[@]"
        packages+=("${!members}")
    done
    install "${packages[@]}"
}
