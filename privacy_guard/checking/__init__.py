"""From a file to a report: the pipeline, its worker process and the queue."""
