"""Where the download starts. It also stands in for Python, in the processes that Musterhall starts."""

import multiprocessing
import os
import runpy
import sys


def restore_library_path() -> None:
    """PyInstaller points Linux at the download's own libraries, which a browser must not inherit."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that our own children set it again


if __name__ == "__main__":
    restore_library_path()
    multiprocessing.freeze_support()  # a web process goes no further
    if sys.argv[1:2] == ["-P"]:  # how rosters/readers/office/read.py starts its worker
        del sys.argv[:2]
        runpy.run_path(sys.argv[0], run_name="__main__")
    else:
        from musterhall.cli import main

        os.environ.setdefault("MUSTERHALL_COMMAND", os.path.join(os.curdir, "musterhall"))  # noqa: PTH118
        main(sys.argv[1:] or ["start"], prog_name="musterhall")
