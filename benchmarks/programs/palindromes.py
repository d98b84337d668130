def main():
    found = sevens = 0
    for n in range(1, 150001):
        digits, backwards = str(n), ""
        for i in range(len(digits) - 1, -1, -1):
            backwards += digits[i]
        if backwards == digits:
            found += 1
        if digits[1:5].find("77") >= 0:
            sevens += 1
    print(found, sevens)
