N = 30000


def sort(a, spare, left, right):
    if left >= right:
        return
    middle = left + (right - left) // 2
    sort(a, spare, left, middle)
    sort(a, spare, middle + 1, right)
    i, j = left, middle + 1
    for k in range(left, right + 1):
        if j > right or (i <= middle and a[i] <= a[j]):
            spare[k] = a[i]
            i += 1
        else:
            spare[k] = a[j]
            j += 1
    for k in range(left, right + 1):
        a[k] = spare[k]


def main():
    a = [i * 7919 % 10007 for i in range(1, N + 1)]
    sort(a, [0] * N, 0, N - 1)
    print(a[0], a[N // 2 - 1], a[-1])
