"""Programs, routines, functions and scripts behind one face, and the shape of their input."""
