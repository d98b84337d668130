"""Compiles and runs a program with the real Free Pascal, in its Turbo Pascal or ISO mode."""

import subprocess


def compile_with_fpc(fpc, path, dialect="fpc"):
    """Leaves the executable beside the source, under the same name without `.pas`."""
    has_mode = b"{$mode" in path.read_bytes().lower()  # -Mtp would still pack its sets.
    mode = ["-Miso", "-Cr", "-Co"] if dialect == "iso" else ["-Mfpc" if has_mode else "-Mtp"]
    command = [fpc, *mode, "-l-", "-v0e", path.name]
    return subprocess.run(
        command, cwd=path.parent, capture_output=True, text=True, errors="replace", timeout=60
    )


def run_executable(path, stdin=""):
    """The standard output and the exit code."""
    run = subprocess.run(
        [path], cwd=path.parent, input=stdin.encode(), capture_output=True, timeout=60
    )
    return run.stdout.decode(errors="replace"), run.returncode
