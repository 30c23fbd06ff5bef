#!/usr/bin/env bash
# usage: portable.sh BUILD_FOLDER       makes an archive there that runs from wherever it is unpacked
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=clipjury-$version-linux-$(uname -m)
top=$build/portable/$name
bundled=$top/share/bundled

# The C library, the graphics driver and what the driver itself loads must be the system's: an older
# copy here would take the place of the one that it was built for.
of_the_system='^(ld-linux|lib(c|m|mvec|dl|rt|pthread|resolv|stdc\+\+|gcc_s|GL|GLX|EGL|GLdispatch|drm|gbm'
of_the_system+='|X11|X11-xcb|Xau|Xdmcp|Xext|xcb|xcb-dri3|xcb-shm|expat|z|zstd)\.so)'

rm -rf "$build/portable"
cmake --install "$build" --strip --prefix "$top" >/dev/null
mkdir -p "$top"/{lib,share/doc/clipjury/licences} "$bundled"/{fonts,glib-2.0/schemas,mime,icons/Adwaita}
packages=(fonts-inter libgtk-3-common shared-mime-info adwaita-icon-theme fontconfig-config)
while read -r library file; do
    [[ $library =~ $of_the_system ]] && continue
    cp -L "$file" "$top/lib/$library"
    # shellcheck disable=SC2016  # $ORIGIN is the loader's own.
    patchelf --set-rpath '$ORIGIN' "$top/lib/$library"
    packages+=("$(dpkg-query -S "*/$(basename "$(readlink -f "$file")")" | sed -n '1s/:.*//p')")
done < <(ldd "$top/bin/clipjury" | awk '$2 == "=>" { print $1, $3 }')
# GTK needs this one, and a system may lack it. Where there is one, the driver must find its own.
wayland=libwayland-client.so.0 renamed=libwayland-client-bundled.so.0
mv "$top/lib/$wayland" "$top/lib/$renamed"
patchelf --set-soname $renamed "$top/lib/$renamed"
patchelf --replace-needed $wayland $renamed "$top"/lib/* "$top/bin/clipjury"
# shellcheck disable=SC2016
patchelf --set-rpath '$ORIGIN/../lib' "$top/bin/clipjury"
ln -s bin/clipjury "$top/clipjury"

cp "$here/../fonts.conf" /usr/share/fontconfig/conf.avail/10-scale-bitmap-fonts.conf "$bundled/"
cp /usr/share/fonts/opentype/inter/Inter-{Regular,SemiBold,Bold}.otf "$bundled/fonts/"
# What GTK's file dialog reads.
glib-compile-schemas --targetdir="$bundled/glib-2.0/schemas" /usr/share/glib-2.0/schemas 2>/dev/null
cp /usr/share/mime/mime.cache "$bundled/mime/"
cp -rL /usr/share/icons/Adwaita/{index.theme,16x16} "$bundled/icons/Adwaita/"

for package in $(printf '%s\n' "${packages[@]}" | sort -u); do
    cp "/usr/share/doc/$package/copyright" "$top/share/doc/clipjury/licences/$package.txt"
    dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package"
done | sort -u >"$top/share/doc/clipjury/licences/SOURCES.txt"

tar -C "$build/portable" --owner=0 --group=0 -czf "$build/$name.tar.gz" "$name"
echo "Made $build/$name.tar.gz"
