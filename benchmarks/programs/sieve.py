MAX = 30000


def main():
    composite = [False] * (MAX + 1)
    for _ in range(40):
        for i in range(2, MAX + 1):
            composite[i] = False
        count = 0
        for i in range(2, MAX + 1):
            if not composite[i]:
                count += 1
                j = i * i
                while j <= MAX:
                    composite[j] = True
                    j += i
    print(count)
