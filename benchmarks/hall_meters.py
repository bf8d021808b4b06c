"""What processes use, read from Linux's /proc."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from tests.support.processes import family


async def share_of_a_core(seconds: float) -> float:
    """The processor time that all of this process's descendants use meanwhile, as a share of one core."""
    before, began = _ticks(), perf_counter()
    await asyncio.sleep(seconds)
    return (_ticks() - before) / os.sysconf("SC_CLK_TCK") / (perf_counter() - began)


def _ticks() -> int:
    reports = (Path(f"/proc/{pid}/stat").read_text() for pid in family(os.getpid())[1:])
    return sum(int(ticks) for report in reports for ticks in report.rpartition(")")[2].split()[11:15])


def megabytes(pid: int) -> float:
    """The memory of a process and its descendants, counting shared pages once. It is 0 while they restart."""
    with suppress(OSError, IndexError):
        reports = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in family(pid))
        return sum(int(report.split("Pss:")[1].split()[0]) for report in reports) / 1024
    return 0
