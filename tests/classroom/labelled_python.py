"""Python programs for small exercises. They are model-labelled."""

from classroom.models import (
    backwards,
    binary,
    caesar,
    capitals,
    circle,
    contains,
    first_negative,
    gcd,
    is_even,
    is_prime,
    mean,
    position,
    shortened,
    total,
    words_backwards,
)

SCRIPTS = {
    "wrong a real that is cut": (circle, "1..9", "print('%d' % (int(input()) ** 2 * 3.14159265))"),
    "right thousands": (lambda n: n**3, "1..30", "print(f'Cube: {int(input()) ** 3:,}')"),
    "wrong a list with a first value too many": (
        lambda values: [sum(values[: at + 1]) for at in range(len(values))],
        "1..9",
        "def f(v):\n    for i in range(len(v)):\n        v[i] += v[i - 1]\n    return v",
    ),
    "unclear compares numbers as texts": ("max", None, "print(max(input(), input()))"),
    "unclear joins numbers as texts": (lambda a, b: a + b, None, "print(input() + input())"),
    "wrong joins the numbers of the range": (total, "1..9", "print(input('a: ') + input('b: '))"),
    "unclear gives its loop's variable as the position": (
        "max",
        None,
        "v = [int(input()) for _ in range(int(input()))]\nm = v[0]\n"
        "for i in range(len(v)):\n    m = max(m, v[i])\nprint('Max', m, 'at', i + 1)",
    ),
    "unclear takes the largest character of a line": ("max", "1..99", "print(max(input()))"),
    "wrong a function that compares texts": (
        lambda a, b: max(a, b),
        "1..99",
        "def larger(a, b):\n    return a if str(a) > str(b) else b",
    ),
    "right its loop's variable before the answer": (
        "max",
        "1..99",
        "m = 0\nfor i in range(1, int(input()) + 1):\n    m = max(m, int(input()))\n"
        "print('Of', i, 'the largest is', m)",
    ),
    "right the length after the largest": (
        "max",
        None,
        "v = [int(x) for x in input().split()]\nn = len(v)\nprint('Max', max(v), 'of', n)",
    ),
    "right a line of numbers": ("max", None, "print('Largest:', max(map(int, input().split())))"),
    "wrong starts at zero": (
        "max",
        None,
        "m = 0\nfor _ in range(int(input())):\n    m = max(m, int(input('next? ')))\nprint(m)",
    ),
    "right a formatted mean": (
        mean,
        "0..10",
        "n = int(input('How many? '))\nv = [float(input(f'Mark {i}: ')) for i in range(n)]\n"
        "print(f'The mean of {n} is {sum(v) / n:.1f}')",
    ),
    "right a printed list": (
        "sort",
        None,
        "v = [int(input()) for _ in range(int(input()))]\n"
        "print('Before', v)\nprint('After', sorted(v))",
    ),
    "right digits": (
        binary,
        "1..99",
        "n = int(input())\nfor d in bin(n)[2:]:\n    print(int(d), end='')",
    ),
    "right a function with a helper": (
        is_prime,
        "1..60",
        "def divides(d, n):\n    return n % d == 0\n\n"
        "def prime(n):\n    return sum(divides(d, n) for d in range(1, n + 1)) == 2",
    ),
    "wrong a function that inverts": (is_even, "0..20", "def f(n):\n    return n % 2 == 1"),
    "wrong a function on text": (
        backwards,
        None,
        "def f(s):\n    r = ''\n    for c in s.strip():\n        r = c + r\n    return r",
    ),
    "unclear commas between the values": ("max", None, "print(max(map(int, input().split(','))))"),
    "right a function that rounds": (
        mean,
        "0..9",
        "def f(v):\n    return round(sum(v) / len(v), 2)",
    ),
    "right the words of a line": (
        lambda text: len(text.split()),
        None,
        "print(len(input().split()))",
    ),
    "right letters that its label has too": (
        capitals,
        None,
        "print('Result:', ''.join(c.upper() for c in input()))",
    ),
    "unclear each common divisor by itself": (
        gcd,
        "1..30",
        "a, b = int(input()), int(input())\n"
        "for d in range(1, 31):\n    if a % d == b % d == 0: print(d)",
    ),
    "right a text letter by letter, which may spell its prompt": (
        backwards,
        None,
        "for c in reversed(input('Word: ')): print(c, end='')",
    ),
    "right a sort in place": ("sort", None, "def f(v):\n    v.sort()"),
    "wrong a sort that loses ties": ("sort", None, "def f(v):\n    return sorted(set(v))"),
    "right a function of two": (gcd, "1..30", "def f(a, b):\n    return f(b, a % b) if b else a"),
    "wrong a function that raises": (mean, "0..9", "def f(v):\n    return sum(v) / (len(v) - 1)"),
    "unclear a function that never resets its sum": (
        total,
        "1..9",
        "s = 0\ndef f(v):\n    global s\n    s += sum(v)\n    return s",
    ),
    "unclear a function that fills its default": (
        "max",
        None,
        "def f(v, seen=[]):\n    seen += v\n    return max(seen)",
    ),
    "right a function that counts its calls": (
        total,
        "1..9",
        "n = 0\ndef f(v):\n    global n\n    n += 1\n    return sum(v)",
    ),
    "unclear an index where a Boolean is due": (
        contains,
        "1..9",
        "def f(v, key):\n    return v.index(key) if key in v else False",
    ),
    "unclear letters where a text is due": (capitals, None, "def f(s):\n    return [*s.upper()]"),
    "unclear prints its answer and returns its argument": (
        total,
        "1..9",
        "def f(v):\n    print(sum(v))\n    return v[0]",
    ),
    "wrong a function with its arguments exchanged": (
        lambda a, b: a - b,
        "1..9",
        "def f(a, b):\n    return b - a",
    ),
    "right a text word by word": (words_backwards, None, "print(*input().split()[::-1])"),
    "right a blank after the last word": (
        words_backwards,
        None,
        "for word in input().split()[::-1]:\n    print(word, end=' ')",
    ),
    "wrong two words at most": (words_backwards, None, "print(*input().split()[::-1][:2])"),
    "wrong a cipher that changes nothing": (caesar, None, "def f(text, key):\n    return text"),
    "right a text beside a number of the range": (
        caesar,
        "1..25",
        "t, k = input(), int(input())\n"
        "print(''.join(chr((ord(c) - 97 + k) % 26 + 97) if c.islower() else c for c in t))",
    ),
    "unclear a number for no position": (
        position,
        "1..9",
        "def f(v, key):\n    return v.index(key) + 1 if key in v else -1",
    ),
    "wrong a function that moves another value": (
        lambda values: values[1:] + values[:1],
        "1..50",
        "def f(v):\n    v.append(v.pop(len(v) // 2))",
    ),
    "right a function whose None is an answer": (
        first_negative,
        "-9..9",
        "def f(v):\n    return min((at + 1 for at in range(len(v)) if v[at] < 0), default=None)",
    ),
    "right dots that belong to the answer": (
        shortened,
        None,
        "def f(t):\n    return t[:2] + '...' if t[2:] else t",
    ),
    "wrong dots after any text": (shortened, None, "def f(t):\n    return t[:2] + '...'"),
    "right a decimal comma": (
        lambda n: n / 4,
        "1..99",
        "print('Each', f'{int(input()) / 4:.2f}'.replace('.', ','), 'euro')",
    ),
    "unclear several functions": ("max", None, "def f(v):\n    pass\n\ndef g(v):\n    pass"),
}
