"""Runs a command, and writes its exit status, seconds and peak memory to the file that is named first.

Linux counts a parent's peak memory in that of each child it starts, so the parent must be as small as this one.
"""

import os
import subprocess
import sys
import time

start = time.perf_counter()
process = subprocess.Popen(sys.argv[2:])
_, status, usage = os.wait4(process.pid, 0)
seconds = time.perf_counter() - start
process.returncode = os.waitstatus_to_exitcode(status)
megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
with open(sys.argv[1], "w") as figures:
    print(process.returncode, seconds, megabytes, file=figures)
