def has(table, key):
    low, high = 0, len(table) - 1
    while low < high:
        middle = (low + high) // 2
        if table[middle] < key:
            low = middle + 1
        else:
            high = middle
    return table[low] == key


def main():
    table, found = [i * 7 for i in range(1, 5001)], 0
    for key in range(1, 40001):
        if has(table, key):
            found += 1
    print(found)
