def main():
    digits = [1]
    for n in range(2, 701):
        carry = 0
        for i in range(len(digits)):
            carry += digits[i] * n
            digits[i] = carry % 10
            carry //= 10
        while carry > 0:
            digits.append(carry % 10)
            carry //= 10
    print(len(digits), digits[-1])
