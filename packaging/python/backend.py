"""The build backend: maturin, after the command has been built for the wheel.

maturin puts either a module or a command in a wheel. It also packs a folder of data as it is, and
the command gets in through that folder. Run as a script, this only puts the command there.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import maturin

ROOT = Path(__file__).resolve().parents[2]
# pyproject.toml names the folder above this one.
SCRIPTS = ROOT / "target" / "wheel-data" / "scripts"


def stage_command(options: Sequence[str]) -> Path:
    """Builds the command with these options of cargo, and puts it where maturin takes it from."""
    cargo = shutil.which("cargo")
    if cargo is None:
        raise SystemExit("error: building from source needs Rust; see https://rustup.rs")
    build = [cargo, "build", "--locked", "--bin", "uscript", *options]
    build += ["--config", "profile.release.strip=true", "--message-format=json-render-diagnostics"]
    lines = subprocess.check_output(build, cwd=ROOT).splitlines()
    [command] = filter(None, (json.loads(line).get("executable") for line in lines))
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    return Path(shutil.copy(command, SCRIPTS))


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """`pip install --config-settings profile=dev` makes a quick, unoptimised build."""
    profile = ["--profile", (config_settings or {}).get("profile", "release")]
    stage_command(profile)
    return str(
        maturin.build_wheel(wheel_directory, {"maturin.build-args": profile}, metadata_directory)
    )


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    return str(maturin.build_sdist(sdist_directory, config_settings))


if __name__ == "__main__":
    print(stage_command(sys.argv[1:]))
