"""What a running program calls: numbers, strings, text, files, crt, and the Host."""
