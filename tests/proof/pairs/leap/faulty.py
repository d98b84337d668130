def is_leap(y):
    return y % 4 == 0 and (y % 100 != 0 or (y % 400 == 0 and y % 3200 != 1600))
