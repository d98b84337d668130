TOWNS = 90


def main():
    towns = range(TOWNS)
    way = [[((i + 1) * 37 + (j + 1) ** 2) % 101 + 1 for j in towns] for i in towns]
    for k in towns:
        for i in towns:
            for j in towns:
                if way[i][k] + way[k][j] < way[i][j]:
                    way[i][j] = way[i][k] + way[k][j]
    print(way[0][-1], way[-1][0])
