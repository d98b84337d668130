SIDE = 100
NORTH, EAST, SOUTH, WEST = range(4)


def main():
    black = [[False] * SIDE for _ in range(SIDE)]
    x = y = SIDE // 2 - 1
    heading = NORTH
    for _ in range(400000):
        if black[x][y]:
            heading = WEST if heading == NORTH else heading - 1
        else:
            heading = NORTH if heading == WEST else heading + 1
        black[x][y] = not black[x][y]
        if heading == NORTH:
            y -= 1
        elif heading == EAST:
            x += 1
        elif heading == SOUTH:
            y += 1
        else:
            x -= 1
        if x < 0:
            x = SIDE - 1
        elif x >= SIDE:
            x = 0
        if y < 0:
            y = SIDE - 1
        elif y >= SIDE:
            y = 0
    print(sum(map(sum, black)))
