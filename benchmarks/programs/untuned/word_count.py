def main():
    line = "It was the best of times, it was the worst of times, it was the age of wisdom."
    words, vowels, longest = 0, 0, ""
    for _ in range(5000):
        current = ""
        for letter in line:
            c = letter.upper()
            if "A" <= c <= "Z":
                current += c
                if c in "AEIOU":
                    vowels += 1
            elif current:
                words += 1
                if len(current) > len(longest):
                    longest = current
                current = ""
    print(words, vowels, longest)
