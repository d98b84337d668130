COUNT = 19
WEIGHTS = [i * 7 % 23 + 1 for i in range(1, COUNT + 1)]


def ways(position, left):
    if left == 0:
        return 1
    if position >= COUNT or left < 0:
        return 0
    return ways(position + 1, left - WEIGHTS[position]) + ways(position + 1, left)


def main():
    print(ways(0, 120))
