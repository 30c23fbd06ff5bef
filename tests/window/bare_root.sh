#!/usr/bin/env bash
# usage: bare_root.sh ARCHIVE ROOT
# Runs the window's scoring tests on the portable archive, inside a root of Debian 13 that has only
# the base system and Mesa: no fonts, GTK or FFmpeg. ROOT is made if it is not there. It needs root.
set -euo pipefail
archive=$(realpath "$1")
root=$(realpath -m "$2")
cd "$(dirname "$0")"

[[ -e $root/usr/share/doc/libgl1 ]] ||
    debootstrap --variant=minbase --include=libgl1,libglx-mesa0,libgl1-mesa-dri trixie "$root" >&2
rm -rf "$root/opt/moved here"
mkdir "$root/opt/moved here"
tar -xf "$archive" -C "$root/opt/moved here" --strip-components=1

# The tests' folders and the display's socket are in /tmp.
cat >"$root.sh" <<END
#!/bin/sh
exec unshare --mount sh -c 'for name in tmp proc dev; do mount --rbind /\$name "$root/\$name"; done
exec unshare --root="$root" --wd=/tmp "/opt/moved here/clipjury" "\$@"' sh "\$@"
END
chmod +x "$root.sh"
CLIPJURY=$root.sh PYTHONPATH=../tools /usr/bin/python3 -B -m unittest -v scoring_test
