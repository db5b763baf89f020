#!/usr/bin/env bash
# Compares the Windows command, under Wine, with the Linux one. Needs Wine and Python 3.9 or later.
# usage: wine.sh [LINUX_COMMAND WINDOWS_COMMAND], by default those that packaging/build made.
set -euo pipefail
exec python3 -B "$(dirname "$0")/compare.py" "$@"
