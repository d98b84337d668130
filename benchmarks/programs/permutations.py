SIZE = 8


def main():
    p, deranged = list(range(SIZE)), 0

    def arrange(k):
        nonlocal deranged
        if k == SIZE:
            moved = True
            for i in range(SIZE):
                if p[i] == i:
                    moved = False
            if moved:
                deranged += 1
        else:
            for i in range(k, SIZE):
                p[k], p[i] = p[i], p[k]
                arrange(k + 1)
                p[k], p[i] = p[i], p[k]

    arrange(0)
    print(deranged)
