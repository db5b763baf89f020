#!/bin/sh
# Runs the Neovim recipe of docs/editors-and-ci.md, as printed there, against the real server.
# NVIM names Neovim (default: nvim on the PATH), and USCRIPT the binary (default: the debug build).
set -eu

repository=$(cd "$(dirname "$0")/../.." && pwd)
uscript=${USCRIPT:-${CARGO_TARGET_DIR:-$repository/target}/debug/uscript}
[ -x "$uscript" ] || { echo "no binary at $uscript; run cargo build or set USCRIPT" >&2; exit 2; }
PATH=$(cd "$(dirname "$uscript")" && pwd):$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
awk '/^```$/ { inside = 0 } inside; /^```lua$/ { inside = 1 }' \
    "$repository/docs/editors-and-ci.md" > "$scratch/init.lua"

cd "$scratch"
mkdir -p Lamps/Classes
: > uscript.toml
printf 'class Light;\nvar int Watts;\n' > Lamps/Classes/Light.uc
printf 'class Lamp extends Light;\nfunction Dim()\n{\n    Watts = 1\n}\n' > Lamps/Classes/Lamp.uc

XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch XDG_CACHE_HOME=$scratch \
    "${NVIM:-nvim}" --headless -n -i NONE -u init.lua -l "$repository/tests/editor/neovim.lua"
