def day_number(y, m, d):
    era, year = divmod(y - (m <= 2), 400)
    day = (153 * (m - 3 if m > 2 else m + 9) + 2) // 5 + d - 1
    return era * 146097 + year * 365 + year // 4 - year // 100 + day


def days_between(y1, m1, d1, y2, m2, d2):
    return day_number(y2, m2, d2) - day_number(y1, m1, d1)
