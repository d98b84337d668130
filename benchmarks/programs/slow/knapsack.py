def main():
    best = [0] * 3001
    weight = [i * 37 % 91 + 1 for i in range(1, 201)]
    worth = [i * 53 % 97 + 1 for i in range(1, 201)]
    for i in range(200):
        for room in range(3000, weight[i] - 1, -1):
            if best[room - weight[i]] + worth[i] > best[room]:
                best[room] = best[room - weight[i]] + worth[i]
    print(best[3000])
