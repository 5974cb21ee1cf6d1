"""The resident process that does one lane's jobs, and keeps the latest models loaded."""

import os
import sys

from tdd_core.jobs.children import lines_from_parent
from tdd_core.jobs.records import Job

if __name__ == "__main__":
    if sys.argv[1] == "long" and hasattr(os, "nice"):
        os.nice(10)  # so that pages and short jobs get the cores first
    for job_id in lines_from_parent():
        Job(job_id).run()
