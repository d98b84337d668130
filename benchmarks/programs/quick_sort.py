N = 30000


def swap(a, i, j):
    a[i], a[j] = a[j], a[i]


def sort(a, low, high):
    i, j, pivot = low, high, a[(low + high) // 2]
    while i <= j:
        while a[i] < pivot:
            i += 1
        while a[j] > pivot:
            j -= 1
        if i <= j:
            swap(a, i, j)
            i += 1
            j -= 1
    if low < j:
        sort(a, low, j)
    if i < high:
        sort(a, i, high)


def main():
    for _ in range(3):
        values = [i * 7919 % 30011 for i in range(1, N + 1)]
        sort(values, 0, N - 1)
    print(values[0], values[-1])
