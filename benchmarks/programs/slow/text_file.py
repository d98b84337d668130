from pathlib import Path


def main():
    with Path("lines.txt").open("w+") as file:
        for i in range(1, 50001):
            file.write(f"{i}\n")
            file.write(f"line number {i}\n")
        file.seek(0)
        total = 0
        while number := file.readline():
            total += int(number) + len(file.readline().rstrip("\n"))
    print(total)
