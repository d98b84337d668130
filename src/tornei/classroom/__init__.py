"""Check a folder of programs, each as its author wrote it, against one goal."""
