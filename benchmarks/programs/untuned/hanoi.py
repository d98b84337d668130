DISCS = 18


def main():
    pegs = [[0] * DISCS for _ in range(3)]
    pegs[0] = list(range(DISCS, 0, -1))
    height, moves = [DISCS, 0, 0], 0

    def move_disc(source, target):
        nonlocal moves
        height[source] -= 1
        pegs[target][height[target]] = pegs[source][height[source]]
        height[target] += 1
        moves += 1

    def move_tower(n, source, target, spare):
        if n > 0:
            move_tower(n - 1, source, spare, target)
            move_disc(source, target)
            move_tower(n - 1, spare, target, source)

    move_tower(DISCS, 0, 2, 1)
    print(moves, pegs[2][0], height[2])
