def main():
    counts = [0] * 10
    for i in range(1, int(input()) + 1):
        counts[int(input()) // 10] += 1
        if i % 20 == 0:
            print("".join(f"{count:7}" for count in counts))
