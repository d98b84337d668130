"""Deciders find an input on which a term is true, or show that there is none.

Each wins on some kind of code and is hopeless on another, so they take short turns.

    turns      gives each its turn, with more effort in every round
    vectors    numpy computes the term on many inputs at once: on samples, or on all of them
    parity     a normal form of each bit over XOR, which settles checksums such as a CRC
    tabulating makes a table of each part that depends on one digit or character
    splitting  takes one range of an input at a time, in which the sides may become one term
    smt        z3, on integers or on vectors of bits
    induction  pairs the variables of loops that run in step, so that neither need be unrolled

numpy and z3 are slow to import, so they are imported when their turn comes.
"""
