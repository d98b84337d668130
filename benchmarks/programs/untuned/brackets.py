SAMPLES = (
    "{a[i] := (b[j] + c[k]) * (d - e[f[g]])}",
    "((1 + 2) * [3 - 4]) / {5 + (6 * 7)}",
    "f(g(h(x, [y, z]), {w}), v))",
    "[(a + b) * (c + d]) - (e + f)",
)


def balanced(s):
    stack = []
    for c in s:
        if c == "(":
            stack.append(")")
        elif c == "[":
            stack.append("]")
        elif c == "{":
            stack.append("}")
        elif c in ")]}" and (not stack or stack.pop() != c):
            return False
    return not stack


def main():
    good = 0
    for _ in range(6000):
        for sample in SAMPLES:
            if balanced(sample):
                good += 1
    print(good)
