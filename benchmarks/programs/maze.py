SIZE = 150


def is_wall(row, column):
    return (
        row == 0 or column == 0 or row > SIZE or column > SIZE or (row * 7 + column * 3) % 11 == 0
    )


def main():
    def visit(r, c, steps):
        if distance[r][c] == 0:
            distance[r][c] = steps
            queue.append((r, c))

    for _ in range(5):
        sides = range(SIZE + 2)
        distance = [[-1 if is_wall(row, column) else 0 for column in sides] for row in sides]
        queue = []
        visit(1, 1, 1)
        for row, column in queue:
            visit(row + 1, column, distance[row][column] + 1)
            visit(row - 1, column, distance[row][column] + 1)
            visit(row, column + 1, distance[row][column] + 1)
            visit(row, column - 1, distance[row][column] + 1)
    print(len(queue), distance[SIZE][SIZE])
