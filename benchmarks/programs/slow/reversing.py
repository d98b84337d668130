def main():
    letters = list("the quick brown fox jumps over the lazy dog")
    n = len(letters)
    for _ in range(20001):
        for i in range(n // 2):
            letters[i], letters[n - 1 - i] = letters[n - 1 - i], letters[i]
    print("".join(letters))
