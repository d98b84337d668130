def main():
    inside = 0
    for row in range(150):
        for column in range(200):
            cx, cy = column / 64 - 2, row / 64 - 1.25
            x, y, n = 0.0, 0.0, 0
            while n < 100 and x * x + y * y <= 4:
                x, y = x * x - y * y + cx, 2 * x * y + cy
                n += 1
            if n == 100:
                inside += 1
    print(inside)
