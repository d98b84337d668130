N = 1500


def main():
    a = [i * 7919 % 10007 for i in range(1, N + 1)]
    for i in range(1, N):
        for j in range(N - i):
            if a[j] > a[j + 1]:
                a[j], a[j + 1] = a[j + 1], a[j]
    print(a[0], a[N // 2 - 1], a[-1])
