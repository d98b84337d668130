"""Serves a port from its first routine to the day on which the Pascal is deleted.

standing_in   puts a port's functions in place of the Pascal routines of the same names
conventions   works out how each is called, by the rule with which `verify` calls a port
calls         makes one such call
exchange      takes values out of a running program, and puts back what Python changed
footprints    finds the globals and parameters that a function's code names
recording     writes what the Pascal gave as a pytest file
"""
