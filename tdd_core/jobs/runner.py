"""The resident process that does a worker's jobs, and keeps the latest models loaded."""

from tdd_core.jobs.children import lines_from_parent
from tdd_core.jobs.records import Job

if __name__ == "__main__":
    for job_id in lines_from_parent():
        Job(job_id).run()
