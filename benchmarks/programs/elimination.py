N = 120


def main():
    a = [[1 / (i + j + 2) + (i == j) for j in range(N)] for i in range(N)]
    for k in range(N - 1):
        for i in range(k + 1, N):
            factor = a[i][k] / a[k][k]
            for j in range(k, N):
                a[i][j] = a[i][j] - factor * a[k][j]
    print(f"{sum(a[i][i] for i in range(N)):.6f}")
