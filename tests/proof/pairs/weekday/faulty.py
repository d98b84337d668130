OFFSET = (0, 3, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4)


def day_of_week(y, m, d):
    z = y - 1 if m < 3 else y
    return (z + z // 4 - z // 100 + y // 400 + OFFSET[m - 1] + d) % 7
