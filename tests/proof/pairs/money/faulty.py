def tax(cents, rate):
    whole, rest = divmod(abs(cents) * rate, 10000)
    if rest > 5000 or (rest == 5000 and whole % 2):
        whole += 1
    return whole if cents >= 0 else -whole
