"""Terms say what a value is as a function of the input, for every input at once.

A term is an unbounded integer, or a real that only the functions in `reals` can look into. A truth
value is an integer that is 0 or 1. Every term is defined on every input, even where the code that
made it would have stopped, and its bounds hold on every input too.

    term        the term itself, and the arena in which equal terms are one object
    linear      sums, which are kept in a normal form
    logic       comparisons, `and`, `or`, `not` and the choice between two terms
    arithmetic  products, division, bits, shifts and tables
    reals       operations on reals, which are equal only if they are the same operations
    evaluation  the value of a term on one input, and a term with some of its parts replaced
"""
