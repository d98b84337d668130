N = 80


def multiply(a, b, c):
    for i in range(N):
        for j in range(N):
            total = 0.0
            for k in range(N):
                total += a[i][k] * b[k][j]
            c[i][j] = total


def main():
    a = [[(i + j + 2) / 4 for j in range(N)] for i in range(N)]
    b = [[(i - j) / 8 + 1 for j in range(N)] for i in range(N)]
    c = [[0.0] * N for _ in range(N)]
    multiply(a, b, c)
    multiply(c, b, a)
    print(f"{sum(a[i][i] for i in range(N)):.1f}")
