"""Serves a port from its first routine to the day on which the Pascal is deleted.

standing_in   puts a port's functions in place of the Pascal routines of the same names
conventions   works out how each is called, by the rule with which `verify` calls a port
bodies        makes each routine's new body
calls         makes one such call
sharing       keeps the globals of both sides alike around it
exchange      takes values out of a running program, and puts back what Python changed
objects       makes and reads the Python objects that stand for records
footprints    finds the globals and parameters that a function's code names
examples      chooses the few cases that are worth keeping as tests
observing     runs the port on them, to see in what form it takes and gives each value
literals      spells those values as Python
tables        makes a parametrised test of each function
recording     writes the pytest file
"""
