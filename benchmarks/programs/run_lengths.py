def main():
    text = "aaabccddddeeeeeeeeeeefgghhhiiiiijjkllllmnnnooooooppqrrrrrssttttuvvvwwwwwxyyzzz"
    total = 0
    for _ in range(6000):
        coded, run = "", 1
        for i in range(1, len(text)):
            if text[i] == text[i - 1]:
                run += 1
            else:
                coded += str(run) + text[i - 1]
                run = 1
        total += len(coded)
    print(coded, total)
