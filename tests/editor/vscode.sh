#!/usr/bin/env bash
# Installs the extension into code-server and uses it in Chromium. Screenshots and logs go to target/vscode-test/.
# The argument is a .vsix, or a binary to pack (default: the debug build).
# CODE_SERVER and CHROMIUM name those programs (default: code-server and chromium on the PATH).
# STEPS is a regular expression for the steps to run, such as '^typing' or 'UTF-16'.
# PATIENCE is how many seconds a step waits for each thing that it expects (default: 90).
set -euo pipefail

repository=$(cd "$(dirname "$0")/../.." && pwd)
extension=$repository/packaging/vscode
target=${CARGO_TARGET_DIR:-$repository/target}
given=${1:-$target/debug/uscript}
[ -f "$given" ] || { echo "no file at $given; run cargo build, or name a .vsix or a binary" >&2; exit 2; }
code_server=$(command -v "${CODE_SERVER:-code-server}") || { echo "no code-server; set CODE_SERVER" >&2; exit 2; }
chromium=$(command -v "${CHROMIUM:-chromium}") || { echo "no Chromium; set CHROMIUM" >&2; exit 2; }

scratch=$(mktemp -d)
server=
finish() {
    if [ -n "$server" ]; then
        kill -- "-$server" || true
        wait "$server" || true
        cp -R "$scratch/data/logs" "$results" || true
    fi
    rm -rf "$scratch"
}
trap finish EXIT

if [ "$extension/package-lock.json" -nt "$extension/node_modules/.package-lock.json" ]; then
    (cd "$extension" && npm ci --no-audit --no-fund)
fi
case $given in
    *.vsix) vsix=$given ;;
    *) vsix=$("$extension/pack" "$(node -p 'process.platform + "-" + process.arch')" "$given" "$scratch") ;;
esac

rm -rf "$target/vscode-test"
mkdir -p "$target/vscode-test" "$scratch/data/User"
results=$(cd "$target/vscode-test" && pwd)
log=$results/code-server.log
cp "$extension/test/browser/settings.json" "$scratch/data/User"

# With an empty gallery, code-server asks no marketplace for updates.
export EXTENSIONS_GALLERY='{}' XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch
# It needs the Node that is installed beside it: on an older one it starts, but runs no extension.
code=(env "PATH=$(dirname "$code_server"):$PATH" "$code_server"
    --user-data-dir "$scratch/data" --extensions-dir "$scratch/extensions")
"${code[@]}" --install-extension "$vsix" | tee "$log"

# With a process group of its own, all that it starts ends with it.
set -m
"${code[@]}" --bind-addr 127.0.0.1:0 --auth none --disable-proxy \
    --disable-telemetry --disable-update-check --disable-workspace-trust < /dev/null >> "$log" 2>&1 &
server=$!
set +m
until url=$(grep -m 1 -o 'http://127\.0\.0\.1:[0-9]*' "$log"); do
    kill -0 "$server" || { cat "$log" >&2; exit 1; }
    sleep 0.5
done

cd "$extension"
npm run --silent test:browser -- "$chromium" "$url" "$scratch/work" "$results"
