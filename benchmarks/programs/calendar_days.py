def is_leap(year):
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in(month, year):
    if month in (4, 6, 9, 11):
        return 30
    if month == 2:
        return 29 if is_leap(year) else 28
    return 31


def main():
    weekday = fridays = 0
    for year in range(1, 2401):
        for month in range(1, 13):
            for day in range(1, days_in(month, year) + 1):
                weekday = weekday % 7 + 1
                if day == 13 and weekday == 5:
                    fridays += 1
    print(fridays)
