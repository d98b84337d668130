"""All the runs of a subject: the known order, paths, sampling and verdicts."""
