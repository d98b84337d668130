def main():
    rows, columns, boxes = ([set() for _ in range(9)] for _ in range(3))
    found = 0

    def fill(cell):
        nonlocal found
        if cell == 81:
            found += 1
            return
        r, c = cell // 9, cell % 9
        b = r // 3 * 3 + c // 3
        for d in range(1, 10):
            if found < 2000 and d not in rows[r] and d not in columns[c] and d not in boxes[b]:
                rows[r].add(d)
                columns[c].add(d)
                boxes[b].add(d)
                fill(cell + 1)
                rows[r].remove(d)
                columns[c].remove(d)
                boxes[b].remove(d)

    fill(0)
    print(found)
