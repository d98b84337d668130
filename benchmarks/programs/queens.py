N = 9
column, rising, falling = [False] * (N + 1), [False] * (2 * N + 1), [False] * (2 * N)
found = 0


def place(row):
    global found
    if row > N:
        found += 1
        return
    for c in range(1, N + 1):
        if not column[c] and not rising[row + c] and not falling[row - c + N]:
            column[c] = rising[row + c] = falling[row - c + N] = True
            place(row + 1)
            column[c] = rising[row + c] = falling[row - c + N] = False


def main():
    global found
    found = 0
    for _ in range(5):
        place(1)
    print(found)
