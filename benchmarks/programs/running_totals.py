def main():
    total = 0
    for i in range(1, int(input()) + 1):
        total += int(input())
        print(f"{i:6} {total} {total // i}")
