"""Pascal programs and routines as subjects."""
