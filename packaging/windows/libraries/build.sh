#!/usr/bin/env bash
# usage: build.sh FOLDER
# Cross-builds the libraries for Windows from Debian's source packages, into FOLDER/prefix. Each is
# built once: delete FOLDER to start again. `zig` must be on the PATH.
#
# The large C libraries are DLLs from MinGW's GCC, which their own builds expect. What is linked
# into the program is compiled as the program is; toolchain.cmake says why that is by zig.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"/{apt/lists/partial,sources,built,prefix/{bin,include,lib/pkgconfig,licences}}
top=$(cd "$1" && pwd)
prefix=$top/prefix
host=x86_64-w64-mingw32
jobs=${JOBS:-$(nproc)}
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=

# A source list of its own leaves the system's as it is.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$top/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$top/apt/lists" -o Dir::Cache="$top/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# library PACKAGE COMMAND... runs COMMAND in that source package, with Debian's patches applied.
library() {
    local package=$1 folder=$top/sources/$1
    [[ -f $top/built/$package ]] && return
    echo "Building $package for Windows" >&2
    rm -rf "$folder"
    mkdir "$folder"
    set +e
    (
        set -e
        cd "$folder"
        if [[ $package == pixman ]]; then
            # Debian changes none of its code.
            apt_sources source --tar-only --download-only pixman
            tar xf ./*.orig.tar.gz
            apt_sources source --dsc-only --download-only pixman
            cp ./*/COPYING "$prefix/licences/pixman.txt"
        else
            apt_sources source "$package"
            cp ./*/debian/copyright "$prefix/licences/$package.txt"
        fi
        cd ./*/
        "${@:2}"
    ) >"$folder.log" 2>&1
    local status=$?
    set -e
    if ((status != 0)); then
        tail -n 30 "$folder.log" >&2
        echo "$package could not be built. The whole log is $folder.log" >&2
        exit 1
    fi
    basename -s .dsc "$folder"/*.dsc | tr _ ' ' >"$top/built/$package"
    rm -rf "$folder"
}

by_make() { make -j "$jobs" && make install; }

by_autoconf() {
    find . -type f -exec touch -r configure {} + # A patched file would start Automake again.
    ./configure --host=$host --prefix="$prefix" --disable-dependency-tracking \
        CFLAGS=-O2 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib -static-libgcc" "$@"
    by_make
}

by_meson() {
    meson setup _build --cross-file "$here/meson.ini" --prefix "$prefix" --libdir lib \
        --wrap-mode=nodownload -Doptimization=1 -Ddebug=false \
        -D{c,cpp}_args="-I$prefix/include" \
        -D{c,cpp}_link_args="-L$prefix/lib -static-libgcc" "$@"
    ninja -C _build -j "$jobs" install
}

by_cmake() {
    cmake -B _build -G Ninja --toolchain "$here/../toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH="$prefix" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -S . "$@"
    ninja -C _build -j "$jobs" install
}

# plain NAME "HEADERS" "SOURCES" FLAG... is for a library with no build that can be used here.
plain() {
    local headers sources driver=cc
    [[ $3 == *.cpp ]] && driver=c++
    read -ra headers <<<"$2"
    read -ra sources <<<"$3"
    printf '%s\n' "${sources[@]}" | xargs -P "$jobs" -I {} \
        zig $driver -target x86_64-windows-gnu -O2 -g0 -DNDEBUG -I. "${@:4}" -c {} -o {}.obj
    $host-ar rcs "$prefix/lib/lib$1.a" "${sources[@]/%/.obj}"
    cp "${headers[@]}" "$prefix/include/"
}

describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s/lib %s\nCflags: -I%s/include %s\n' \
        "$1" "$1" "$2" "$prefix" "$3" "$prefix" "${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

build_x264() {
    ./configure --host=$host --cross-prefix=$host- --prefix="$prefix" --enable-static \
        --disable-cli --disable-opencl
    by_make
}

# For the transparency of WebM, which FFmpeg's own decoders leave out.
build_libvpx() {
    CROSS=$host- ./configure --target=x86_64-win64-gcc --prefix="$prefix" --as=nasm \
        --disable-{examples,tools,docs,unit-tests,vp8-encoder,vp9-encoder,webm-io,libyuv} \
        --enable-vp9-highbitdepth
    by_make
}

# Every decoder, but only the encoders, muxers and filters that clipjury names.
build_ffmpeg() {
    ./configure --arch=x86_64 --target-os=mingw32 --cross-prefix=$host- --prefix="$prefix" \
        --pkg-config=pkg-config --pkg-config-flags=--static --optflags=-O2 \
        --extra-ldflags=-static-libgcc --enable-{shared,gpl,zlib,libx264,libdav1d,libvpx,w32threads} \
        --disable-{static,debug,doc,programs,autodetect,network,avdevice,postproc,hwaccels} \
        --disable-{encoders,muxers,filters,protocols} --enable-protocol=file \
        --enable-encoder=libx264,aac,flac,ffv1,png,mjpeg,tiff,bmp,dpx,exr,ppm \
        --enable-muxer=mp4,mov,matroska \
        --enable-filter=aformat,aresample,ebur128,format,scale,split,transpose,hflip,vflip,psnr,ssim
    by_make
}

# GLib asks for gettext, and clipjury has no translations.
# As it loads, GIO would start a thread that lists the installed programs. Nothing needs the list,
# and under Wine that thread now and then locks up with the window's start.
build_glib() {
    grep -n 'gio_win32_appinfo_init (FALSE);' gio/giomodule.c
    sed -i '/gio_win32_appinfo_init (FALSE);/d' gio/giomodule.c
    $host-gcc -O2 -c "$here/libintl.c" -o libintl.o
    $host-ar rcs "$prefix/lib/libintl.a" libintl.o
    cp "$here/libintl.h" "$prefix/include/"
    by_meson -Dtests=false -Dnls=disabled -Dglib_assert=false
}

# Its _FORTIFY_SOURCE needs a library that libtool cannot put in a DLL.
build_cairo() {
    by_autoconf --disable-{static,png,ft,fc,xlib,xcb,script,ps,pdf,svg,gobject,interpreter,trace} \
        --enable-pthread=no CFLAGS="-O1 -Wp,-U_FORTIFY_SOURCE"
}

build_sqlite() {
    ./configure --disable-tcl
    make sqlite3.c
    plain sqlite3 "sqlite3.h sqlite3ext.h" sqlite3.c -DSQLITE_ENABLE_COLUMN_METADATA \
        -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_WIN32_MAX_PATH_CHARS=8192
}

build_imgui() {
    plain imgui "imgui.h imgui_internal.h imconfig.h $(echo imstb_*.h) backends/imgui_impl_opengl3.h" \
        "$(echo imgui{,_draw,_tables,_widgets}.cpp) backends/imgui_impl_opengl3.cpp"
}

build_libzip() {
    by_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DCMAKE_C_FLAGS="-g0 -Wno-incompatible-function-pointer-types" \
        -DENABLE_{BZIP2,LZMA,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO,COMMONCRYPTO}=OFF
    describe libzip 1.7 "-lzip -lz" # Its own leaves out zlib.
}

build_xxhash() { plain xxhash xxhash.h xxhash.c && describe libxxhash 0.8 -lxxhash; }

build_utf8proc() {
    plain utf8proc utf8proc.h utf8proc.c -DUTF8PROC_STATIC
    describe libutf8proc 2.8 -lutf8proc -DUTF8PROC_STATIC
}

# The release itself, from the mirror that this machine uses.
if [[ ! -f $top/apt/sources.list ]]; then
    # shellcheck disable=SC2016  # These are apt's own variables.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' \
        'Identifier: Packages' | grep -E ' [a-z]+ main$' | sort -u >"$top/apt/sources.list"
fi
[[ -f $top/built/complete ]] || apt_sources update

cp /usr/$host/include/{zlib,zconf}.h "$prefix/include/"
cp /usr/$host/lib/libz.dll.a "$prefix/lib/"
cp /usr/$host/lib/{zlib1,libwinpthread-1}.dll "$prefix/bin/"
for name in libgcc_s_seh-1 libstdc++-6; do cp "$($host-gcc -print-file-name=$name.dll)" "$prefix/bin/"; done
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/libgcc.txt"
cp /usr/share/doc/libz-mingw-w64/copyright "$prefix/licences/zlib.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
describe zlib 1.2.13 -lz

# These are only headers, and the same for every system.
ln -sfn /usr/include/{boost,kainjow,toml++} "$prefix/include/"
for package in libboost-math-dev libkainjow-mustache-dev libtomlplusplus-dev; do
    cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"
done
echo 'add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)' >"$prefix/tomlplusplusConfig.cmake"

library fmtlib by_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF
library cli11 by_cmake -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
library nlohmann-json3 by_cmake -DJSON_BuildTests=OFF
library xxhash build_xxhash
library utf8proc build_utf8proc
library libcsv plain csv csv.h libcsv.c
library imgui build_imgui
library glfw3 by_cmake -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
library sqlite3 build_sqlite
library sqlitecpp by_cmake -DSQLITECPP_{INTERNAL_SQLITE,RUN_CPPLINT,RUN_CPPCHECK,USE_STACK_PROTECTION}=OFF \
    -DSQLITE_OMIT_LOAD_EXTENSION=ON
library libzip build_libzip
library libwebp by_autoconf --disable-{static,gl,sdl,png,jpeg,tiff,gif,wic} --enable-libwebpdemux
library catch2 by_cmake -DCATCH_BUILD_STATIC_LIBRARY=ON -DCATCH_INSTALL_{DOCS,HELPERS}=OFF

library pcre2 by_autoconf --disable-static
library libffi by_autoconf --disable-static --disable-docs --disable-multi-os-directory
library glib2.0 build_glib
library pixman by_meson -D{tests,gtk,libpng,openmp}=disabled
library cairo build_cairo
library fribidi by_meson -Ddocs=false
library harfbuzz by_meson -D{tests,docs,glib,gobject,cairo,chafa,icu,freetype,introspection}=disabled \
    -D{gdi,directwrite}=enabled
library pango1.0 by_meson -D{fontconfig,freetype,xft,libthai,introspection}=disabled

library x264 build_x264
library dav1d by_meson --default-library=static -Doptimization=2 -Denable_{tools,tests}=false
library libvpx build_libvpx
library ffmpeg build_ffmpeg
cat "$top"/built/* >"$prefix/licences/SOURCES.txt"
touch "$top/built/complete"
