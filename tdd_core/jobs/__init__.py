"""Work that outlives a page: tasks, job records, the queue and the worker."""
