def least(a, b):
    return a if a < b else b


def distance(s, t):
    d = [[i + j for j in range(len(t) + 1)] for i in range(len(s) + 1)]
    for i in range(1, len(s) + 1):
        for j in range(1, len(t) + 1):
            cost = 0 if s[i - 1] == t[j - 1] else 1
            d[i][j] = least(least(d[i - 1][j] + 1, d[i][j - 1] + 1), d[i - 1][j - 1] + cost)
    return d[len(s)][len(t)]


def main():
    s, t = "algorithms plus data structures are programs", "systematic programming, an introduction"
    print(sum(distance(s, t) for _ in range(100)))
