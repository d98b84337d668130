"""Items, comparisons, and the record of one run."""
