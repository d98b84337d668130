"""What the `life` and `hanoi` commands add to their ports: files, endings, screens and results."""
