#!/usr/bin/env bash
# usage: package.sh BUILD_FOLDER OUT_FOLDER       makes the zip and the installer of a Windows build
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
mkdir -p "$2"
out=$(cd "$2" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=clipjury-$version-windows-x86_64

rm -rf "$build/package" "$out/$name.zip"
cmake --install "$build" --prefix "$build/package/$name" >/dev/null
cd "$build/package"
x86_64-w64-mingw32-strip "$name"/*.dll
zip -qr9 "$out/$name.zip" "$name"

# shellcheck disable=SC2016  # $INSTDIR is the installer's own.
find "$name" -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
    -printf ' "$INSTDIR/%P"\n' | sed 's|/|\\|g' >removals.nsh
makensis -V2 -DVERSION="$version" -DFILES="$PWD/$name" -DREMOVALS="$PWD/removals.nsh" \
    -DOUT="$out/$name-setup.exe" "$here/installer.nsi"
echo "Made $out/$name.zip and $name-setup.exe"
