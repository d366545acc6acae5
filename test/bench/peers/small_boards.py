"""Times a plain Python solution on a JSON list of grids.

usage: small_boards.py SOLUTION GRIDS
"""

import json
import runpy
import sys
import time
from pathlib import Path


class Queue(list):
    enqueue = list.append


overflow = runpy.run_path(sys.argv[1])["overflow"]
grids = json.loads(Path(sys.argv[2]).read_text())
start = time.perf_counter()
steps = sum(overflow(grid, Queue()) for grid in grids)
print(json.dumps({"steps": steps, "seconds": time.perf_counter() - start}))
