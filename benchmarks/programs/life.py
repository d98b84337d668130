SIZE = 40


def neighbours(board, x, y):
    count = 0
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            count += board[(x + dx + SIZE) % SIZE][(y + dy + SIZE) % SIZE]
    return count - board[x][y]


def main():
    now = [[int((x * x + y * 7) % 5 < 2) for y in range(SIZE)] for x in range(SIZE)]
    for _ in range(50):
        following = [[0] * SIZE for _ in range(SIZE)]
        for x in range(SIZE):
            for y in range(SIZE):
                alive = neighbours(now, x, y)
                following[x][y] = 1 if alive == 3 or (alive == 2 and now[x][y] == 1) else 0
        now = following
    print(sum(map(sum, now)))
