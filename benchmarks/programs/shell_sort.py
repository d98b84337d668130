def sort(a):
    gap = len(a) // 2
    while gap > 0:
        for i in range(gap, len(a)):
            held, j = a[i], i
            while j >= gap and a[j - gap] > held:
                a[j] = a[j - gap]
                j -= gap
            a[j] = held
        gap //= 2


def main():
    values = [i * i % 30011 for i in range(1, 15001)]
    sort(values)
    print(values[len(values) // 2 - 1])
