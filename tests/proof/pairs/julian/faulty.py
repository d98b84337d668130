def to_date(j):
    era, doe = divmod(j - 1721120, 146097)
    yoe = (doe - doe // 1460 + doe // 36524) // 365
    doy = doe - (365 * yoe + yoe // 4 - yoe // 100)
    mp = (5 * doy + 2) // 153
    m = mp + 3 if mp < 10 else mp - 9
    return yoe + era * 400 + (m <= 2), m, doy - (153 * mp + 2) // 5 + 1


def round_trip(j):
    y, m, d = to_date(j)
    era, year = divmod(y - (m <= 2), 400)
    day = (153 * (m - 3 if m > 2 else m + 9) + 2) // 5 + d - 1
    return era * 146097 + year * 365 + year // 4 - year // 100 + day + 1721120
