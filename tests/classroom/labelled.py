"""Pascal programs for small exercises. They are model-labelled."""

from classroom.models import (
    backwards,
    binary,
    caesar,
    capitals,
    circle,
    contains,
    distance,
    evens_and_odds,
    factorial,
    first_negative,
    fizz_buzz,
    gcd,
    grade,
    is_even,
    is_palindrome,
    is_prime,
    mean,
    next_day,
    primes,
    roman,
    rounded_mean,
    starred,
    total,
    triangle,
    weekday,
)

STATUSES = {"right": {"proved", "tested"}, "wrong": {"differs"}, "unclear": {"unclear"}}
VARIABLES = """var n, i, j, k, s, x, y: Integer; r: Real; p: Boolean; t, u: string; c: Char;
a: array[1..20] of Integer; b: Byte;"""
LIST = "Readln(n); for i := 1 to n do Readln(a[i]);"
SUM = f"{LIST} for i := 1 to n do s := s + a[i];"
PRIME = "Readln(n); p := n > 1; for i := 2 to n - 1 do if n mod i = 0 then p := False;"
FACTORIAL = "Readln(n); s := 1; for i := 2 to n do s := s * i;"
LARGEST = f"{LIST} k := 1; for i := 2 to n do if a[i] > a[k] then k := i;"
PRIMES = "for j := {} to n do begin p := True; for i := 2 to j - 1 do if j mod i = 0 then p := False; if p then Write(j, ' ') end"  # noqa: E501
ASK = "repeat Readln(n) until {};"
BITS = "Readln(n); repeat Inc(k); a[k] := n mod 2; n := n div 2 until n = 0;"
EVENS = f"{LIST} for i := 1 to n do if Odd(a[i]) then Inc(y) else Inc(x);"
STARS = "Readln(n); for i := 1 to n do begin for j := 1 to {} do Write('*'); Writeln end"
DAYS = "Readln(n); case n of 1: Write('Mon'); 2: Write('{}'); 3: Write('{}') end"
FIZZ = """Readln(n); if n mod 15 = 0 then Write({}) else if n mod 3 = 0 then Write('Fizz')
else if n mod 5 = 0 then Write('Buzz') else Write(n)"""
PARITY = "Readln(n); if n mod 2 = 0 then Write('{}') else Write('{}')"
ROMAN = """Readln(n); while n >= 10 do begin Write('X'); Dec(n, 10) end; {}
if n >= 5 then begin Write('V'); Dec(n, 5) end; if n = 4 then Write('IV') else for i := 1 to n do Write('I')"""  # noqa: E501
VOWELS = "'a', 'e', 'i', 'o', 'u'"
STARRED = """Readln(t); for i := 1 to Length(t) do
if t[i] in [{}] then begin Write('*'); Inc(k) end else Write(t[i])"""
CENTS = "Readln(n); Write(n div 100, '.'); if {} then Write('0'); Writeln(n mod 100, ' euro')"
NEXT_DAY = """Readln(x, y, n);
case y of 2: k := 28; 4, 6, 9, 11: k := 30; 7: k := {} else k := 31 end;
if x < k then Write(x + 1) else Write(1)"""

CASES = {
    "wrong words that may never come": (
        is_even,
        "1..99",
        "Readln(n); while n <> 0 do n := n - 2; Write('even')",
    ),
    "wrong a list that only its echo would complete": (
        lambda values: values[1:] + values[:1],
        "1..99",
        f"{LIST} for i := 1 to n do Write(a[i]:3); Write('To'); for i := 2 to n do Write(a[i]:3);"
        "Write(a[n]:3)",
    ),
    "right a drawing": (triangle, "1..6", STARS.format("i")),
    "wrong a drawing of another shape": (triangle, "1..6", STARS.format("n")),
    "right short forms": (weekday, "1..3", DAYS.format("Tue", "Wed")),
    "unclear words of its own for each input": (weekday, "1..3", DAYS.format("Kedd", "Szerda")),
    "unclear exchanged short forms": (weekday, "1..3", DAYS.format("Wed", "Tue")),
    "wrong a digit that touches the answer from the left": (
        total,
        "1..9",
        f"{SUM} Write('Sum: 1', s)",
    ),
    "unclear an overflow that the answer does not need": (
        is_even,
        "1..200",
        "Readln(n); s := n * n; if (s >= 0) and not Odd(s) then Write('even') else Write('odd')",
    ),
    "wrong a minus sign that touches the answer": (total, "1..9", f"{SUM} Writeln('Sum: -', s)"),
    "wrong a digit that touches the answer": (total, "1..9", f"{SUM} Writeln('Sum: ', s, '0')"),
    "unclear takes one value too few": (
        total,
        "1..9",
        "Readln(n); for i := 2 to n do begin Readln(x); s := s + x end; Write(s)",
    ),
    "unclear takes one value too many": (
        total,
        "1..9",
        "Readln(n); for i := 0 to n do begin Readln(x); s := s + x end; Write(s)",
    ),
    "unclear reads a first value and then all of its count": (
        "max",
        None,
        "Readln(n, s); for i := 1 to n do begin Readln(x); if x > s then s := x end; Write(s)",
    ),
    "unclear ends its loop at both ends of the range": (
        is_even,
        "0..9",
        "Readln(n); while (n > 0) and (n < 9) do begin Writeln(not Odd(n)); Readln(n) end",
    ),
    "unclear reads whole numbers only": (circle, "0.5..9.0", "Readln(n); Write(Pi * n * n:0:2)"),
    "wrong names the last pupil": (
        "max",
        "1..99",
        "Readln(n); for i := 1 to n do begin Readln(t); Readln(x); if x > s then s := x end;"
        "Write(t, ' has ', s)",
    ),
    "right echoes each name as it reads": (
        "max",
        "1..99",
        "Readln(n); for i := 1 to n do begin Readln(t); Readln(x); Writeln(t, ' is noted');"
        "if x > s then s := x end; Write('Top ', s)",
    ),
    "unclear leaves out zero tens": (
        lambda n: (n // 10, n % 10),
        "0..99",
        "Readln(n); if n > 9 then Write(n div 10, ' tens ', n mod 10) else Write(n, ' ones')",
    ),
    "unclear the last position whatever the largest": (
        "max",
        None,
        f"{LARGEST} j := i; Write('Max ', a[k], ' at ', j)",
    ),
    "right the count after the largest": ("max", None, f"{LARGEST} Write(a[k], ' of ', n)"),
    "unclear counts its records for the position": (
        "max",
        "1..99",
        f"{LIST} for i := 1 to n do if a[i] > s then begin s := a[i]; Inc(j) end;"
        "Write('Max ', s, ' at ', j)",
    ),
    "wrong keeps the name that it read first": (
        "max",
        "1..99",
        "Readln(n); Readln(u); Readln(s); for i := 2 to n do begin Readln(t); Readln(x);"
        "if x > s then s := x end; Write(u, ' has ', s)",
    ),
    "unclear each extreme at the other's position": (
        "minmax",
        None,
        f"{LARGEST} j := 1; for i := 2 to n do if a[i] < a[j] then j := i;"
        "Writeln('Min ', a[j], ' at ', k); Write('Max ', a[k], ' at ', j)",
    ),
    "unclear a list one too short before its key": (
        contains,
        "1..9",
        "Readln(n); for i := 2 to n do Readln(a[i]); Readln(x);"
        "for i := 2 to n do if a[i] = x then p := True; Write(p)",
    ),
    "unclear one more value after its loop": (
        lambda n: list(range(n, 0, -1)),
        "1..20",
        "Readln(n); while n > 0 do begin Writeln(n); Dec(n) end; Writeln(n)",
    ),
    "unclear an error message for a grade": (
        grade,
        "0..10",
        "Readln(n); case n of 0..4: Write('fail'); 5..7: Write('pass') else Write('Error') end",
    ),
    "unclear not found in any case": (
        lambda n: n // 3 if n % 3 == 0 else None,
        "1..30",
        "Readln(n); if n mod 3 = 0 then Writeln('Found ', n div 3); Write('Not found')",
    ),
    "unclear not found for each value that it passes": (
        lambda n: n // 3 if n % 3 == 0 else None,
        "1..30",
        "Readln(n); for i := 1 to (n + 2) div 3 do"
        " if 3 * i = n then Writeln('Found ', i) else Writeln('Not found')",
    ),
    "right a tally after the largest": (
        "max",
        "1..99",
        "Readln(x); while x > 0 do begin Inc(k); if x > s then s := x; Readln(x) end;"
        "Writeln('Max ', s); Write('Of ', k)",
    ),
    "unclear its loop's counter as the position": (
        "max",
        "1..99",
        "Readln(n); while i < n do begin Inc(i); Readln(x); if x > s then s := x end;"
        "Write('Max ', s, ' at ', i)",
    ),
    "right not found only then": (
        lambda n: n // 3 if n % 3 == 0 else None,
        "1..30",
        "Readln(n); if n mod 3 = 0 then Writeln('Found ', n div 3) else Write('Not found')",
    ),
    "right reads the first value before its loop": (
        total,
        "1..9",
        "Readln(n, s); for i := 2 to n do begin Readln(x); s := s + x end; Write(s)",
    ),
    "unclear refuses the lowest value": (
        is_even,
        "0..9",
        f"{ASK.format('n > 0')} Write(not Odd(n))",
    ),
    "unclear refuses the highest value": (
        is_even,
        "0..9",
        f"{ASK.format('n < 9')} Write(not Odd(n))",
    ),
    "unclear refuses one in between": (
        is_even,
        "-9..9",
        f"{ASK.format('n <> 0')} Write(not Odd(n))",
    ),
    "unclear refuses the whole range": (
        is_even,
        "0..9",
        f"{ASK.format('n > 20')} Write(not Odd(n))",
    ),
    "right refuses only other values": (
        is_even,
        "1..9",
        f"{ASK.format('n > 0')} Write(not Odd(n))",
    ),
    "unclear refuses some pairs": (
        distance,
        "1..9",
        "repeat Readln(x, y) until x >= y; Write(x - y)",
    ),
    "right a sentinel within the range": (
        total,
        "0..9",
        "repeat Readln(x); s := s + x until x = 0; Write(s)",
    ),
    "wrong hangs on all but equal values": (
        gcd,
        "1..50",
        "Readln(x, y); while x <> y do if x > y then k := x - y else k := y - x; Write(x)",
    ),
    "wrong silent for one of three answers": (
        grade,
        "0..10",
        "Readln(n); case n of 0..4: Write('F'); 5..7: Write('C') end",
    ),
    "right how often the largest comes": (
        "max",
        None,
        f"{LARGEST} for i := 1 to n do if a[i] = a[k] then Inc(s); Write(a[k], ' times ', s)",
    ),
    "unclear a counter for the largest value": (
        "max",
        None,
        f"{LARGEST} Writeln('Largest ', i); Write('At ', k)",
    ),
    "unclear no position for the first value": (
        "max",
        None,
        f"{LARGEST} Writeln('Largest ', a[k]); if k > 1 then Write('At ', k)",
    ),
    "wrong takes the root of a negative number": (
        distance,
        "100..150",
        "Readln(x, y); Write(Sqrt(Sqr(x - y) - Ord(x + y = 300)):0:0)",
    ),
    "right a dash before the answer": (total, "1..9", f"{SUM} Writeln('Sum--', s, '.')"),
    "right a sign written by itself": (
        total,
        "-9..9",
        f"{SUM} if s < 0 then Write('-'); Writeln(Abs(s))",
    ),
    "right words": (is_prime, "1..60", f"{PRIME} if p then Write('Prime') else Write('No')"),
    "right a Boolean": (is_prime, "1..60", f"{PRIME} Writeln(n, ' prime? ', p)"),
    "right 1 or 0": (is_prime, "1..60", f"{PRIME} if p then Write('1') else Write('0')"),
    "right words after divisors": (
        is_prime,
        "1..60",
        f"{PRIME} for i := 2 to n - 1 do if n mod i = 0 then Writeln(i, ' divides it');"
        "if p then Write('prime') else Write('not prime')",
    ),
    "unclear says both": (
        is_prime,
        "3..60",
        "Readln(n); for i := 2 to n - 1 do if n mod i = 0 then Writeln('no') else Writeln('prime')",
    ),
    "unclear says prime after not prime": (
        is_prime,
        "2..60",
        f"{PRIME} if not p then Writeln('not prime'); Writeln('prime')",
    ),
    "wrong always the same words": (is_prime, "1..60", "Readln(n); Writeln(n, ' is prime')"),
    "wrong in one special case": (
        is_prime,
        "1..60",
        f"{PRIME} if n = 2 then Write('2 is not prime') else"
        " if p then Write(n, ' is prime') else Write(n, ' is not prime')",
    ),
    "wrong silent on one input": (
        is_prime,
        "1..60",
        f"{PRIME} if n > 1 then if p then Write('prime') else Write('composite')",
    ),
    "unclear yes and no exchanged": (
        is_prime,
        "1..60",
        f"{PRIME} if p then Write('no es primo') else Write('es primo')",
    ),
    "wrong an inverted Boolean": (is_prime, "1..60", f"{PRIME} Write(not p)"),
    "unclear the model's name for the other answer": (
        is_even,
        "0..20",
        "Readln(n); if Odd(n) then Write('even') else Write('odd')",
    ),
    "wrong in a second round": (
        is_prime,
        "1..30",
        "repeat Readln(n); for i := 1 to n do if n mod i = 0 then Inc(k);"
        "if k = 2 then Writeln('yes') else Writeln('no'); Readln(c) until c = 'n'",
    ),
    "right three grades": (
        grade,
        "0..10",
        "Readln(n); case n of 0..4: Write('F'); 5..7: Write('C') else Write('A') end",
    ),
    "wrong on a boundary": (
        grade,
        "0..10",
        "Readln(n); case n of 0..5: Write('F'); 6..7: Write('C') else Write('A') end",
    ),
    "wrong the model's words exchanged": (
        grade,
        "0..10",
        "Readln(n); case n of 0..4: Write('pass'); 5..7: Write('fail') else Write('merit') end",
    ),
    "right a sum and then the mean": (total, "1..99", f"{SUM} Writeln(s); Writeln(s / n:0:2)"),
    "unclear running totals with no last word": (
        total,
        "1..99",
        f"{LIST} for i := 1 to n do begin s := s + a[i]; Writeln('so far ', s) end",
    ),
    "right running totals that are numbered": (
        total,
        "1..99",
        f"{LIST} for i := 1 to n do begin s := s + a[i]; Writeln('after ', i, ': ', s) end",
    ),
    "unclear claims each common divisor, and the greatest last": (
        gcd,
        "1..30",
        "Readln(x, y); for i := 1 to x do if x mod i + y mod i = 0 then Writeln('gcd ', i)",
    ),
    "right against a model that takes any number of values": (
        "math:gcd",
        "1..30",
        "Readln(x, y); while y > 0 do begin k := x mod y; x := y; y := k end; Write(x)",
    ),
    "wrong after right running totals": (
        total,
        "1..99",
        f"{LIST} for i := 1 to n do begin s := s + a[i]; Writeln(s) end; Writeln('Sum ', s + a[n])",
    ),
    "unclear a later number": (total, "1..99", f"{SUM} Writeln('Test ', s); Write('Sum ', s + 1)"),
    "wrong only when full": (
        total,
        "1..99",
        "Readln(x); while x <> 0 do begin Inc(n); a[n] := x; Readln(x) end;"
        "for i := 1 to n do if i < 20 then s := s + a[i]; Write(s)",
    ),
    "right a rounded real": (mean, "0..10", f"{SUM} Writeln('Mean ', s / n:0:1)"),
    "right more digits than the model": (rounded_mean, "0..10", f"{SUM} Writeln(s / n)"),
    "wrong a mean that is a little off": (mean, "0..10", f"{SUM} Writeln(s / n + 0.03:0:2)"),
    "wrong a whole mean": (mean, "0..10", f"{SUM} Writeln('Mean ', s div n)"),
    "wrong a whole mean as a real": (mean, "0..10", f"{SUM} r := s div n; Writeln(r:0:2)"),
    "unclear a rough pi": (circle, "1..20", "Readln(r); Write(3.14 * r * r:0:2)"),
    "right a constant for 0": (
        factorial,
        "0..7",
        f"{FACTORIAL} if n = 0 then Write('0! = 1') else Write(n, '! = ', s)",
    ),
    "wrong a constant for 0": (
        factorial,
        "0..7",
        f"{FACTORIAL} if n = 0 then Write('0! = 0') else Write(n, '! = ', s)",
    ),
    "unclear overflows on most of the range": (factorial, "0..30", f"{FACTORIAL} Write(s)"),
    "unclear overflows on most primes": (
        is_prime,
        "2..200",
        "Readln(n); s := 1; for i := 2 to n - 1 do s := s * (n mod i); Write(s <> 0)",
    ),
    "wrong in digits that an exact model lacks": (
        lambda a, b: (a + b) / 2,
        "1..10",
        "Readln(x, y); Write((x + y) / 2 + 0.04:0:2)",
    ),
    "wrong where a rounding model happens to be exact": (
        rounded_mean,
        "1..10",
        "for i := 1 to 10 do begin Readln(x); s := s + x end; Write(s / 10.02:0:2)",
    ),
    "right texts in place of some numbers": (fizz_buzz, "1..30", FIZZ.format("'FizzBuzz'")),
    "wrong one of those texts": (fizz_buzz, "1..30", FIZZ.format("'Fizz'")),
    "right a rare answer": (
        lambda n: n in (153, 371),
        "100..999",
        "Readln(n); if (n = 150 + 3) or (n = 370 + 1) then Write('ya') else Write('bukan')",
    ),
    "right a list": (primes, "1..40", f"Readln(n); Write('To ', n, ': '); {PRIMES.format(2)}"),
    "wrong too many for one": (
        lambda n: list(range(n)),
        "1..9",
        "Readln(n); Write(x, ' ', x + 1); for i := 2 to n - 1 do Write(' ', i)",
    ),
    "right a number read as text": (
        lambda n: n // 10 + n % 10,
        "10..99",
        "Readln(t); Write(Ord(t[1]) + Ord(t[2]) - 96)",
    ),
    "wrong one more at the start": (primes, "2..40", f"Readln(n); {PRIMES.format(1)}"),
    "wrong a constant at the start": (
        primes,
        "2..40",
        f"Readln(n); Write('1 '); {PRIMES.format(2)}",
    ),
    "right digits": (binary, "0..99", f"{BITS} for i := k downto 1 do Write(a[i])"),
    "right leading zeros": (binary, "0..99", f"{BITS} for i := 8 downto 1 do Write(a[i])"),
    "wrong digits backwards": (binary, "0..99", f"{BITS} for i := 1 to k do Write(a[i])"),
    "wrong a digit too many": (
        binary,
        "1..99",
        f"{BITS} for i := k downto 0 do Write(a[i + Ord(i = 0)])",
    ),
    "right letters of its own": (
        roman,
        "1..39",
        ROMAN.format("if n = 9 then begin Write('IX'); n := 0 end;"),
    ),
    "wrong letters of its own": (roman, "1..39", ROMAN.format("")),
    "right two counts": (evens_and_odds, "1..50", f"{EVENS} Write('even ', x, ' odd ', y)"),
    "unclear two counts exchanged": (
        evens_and_odds,
        "1..50",
        f"{EVENS} Write('even ', y, ' odd ', x)",
    ),
    "right a text": (backwards, None, "Readln(t); for i := Length(t) downto 1 do Write(t[i])"),
    "right a text joined to its label": (
        backwards,
        None,
        "Readln(t); for i := 1 to Length(t) do u := t[i] + u; Write('Backwards: ' + u)",
    ),
    "wrong a text cut short": (
        backwards,
        None,
        "Readln(t); for i := Length(t) downto 2 do Write(t[i])",
    ),
    "wrong a text unchanged": (capitals, None, "Readln(t); Write('Capitals: ', t)"),
    "wrong only the ends of a palindrome": (
        is_palindrome,
        None,
        "Readln(t); if t[1] = t[Length(t)] then Write(t + ' is one') else Write(t + ' is not one')",
    ),
    "wrong on the word that it names": (
        lambda text: text == "sesame",
        None,
        "Readln(t); if t = 'Sesame' then Write(t, ' opens') else if t = 'sesame' then"
        " Write(t, ' fails') else Write(t, ' fails')",
    ),
    "unclear writes while it reads": (
        lambda values: list(filter(is_even, values)),
        "1..20",
        "Readln(n); for i := 1 to n do begin Readln(x); if not Odd(x) then Writeln(x) end",
    ),
    "right against a model that prints": (
        lambda n: print(2 * n),
        "1..9",
        "Readln(n); Write(n + n)",
    ),
    "right the key first": (
        contains,
        "1..9",
        f"Readln(x); {LIST} for i := 1 to n do if a[i] = x then k := i;"
        "if k > 0 then Write('at ', k) else Write('absent')",
    ),
    "wrong never looks at the last": (
        contains,
        "1..9",
        f"{LIST} Readln(x); for i := 1 to n - 1 do p := p or (a[i] = x); Write(p)",
    ),
    "wrong never ends on equal values": (
        gcd,
        "1..30",
        "Readln(x, y); repeat if x > y then x := x - y else y := y - x until x = y; Write(x)",
    ),
    "wrong the position of another": (
        "max",
        None,
        f"{LARGEST} Write(a[k], ' at ', k - Ord(k = 2))",
    ),
    "unclear a position that never moves": (
        "max",
        None,
        f"{LARGEST} j := 1; Write(a[k], ' at ', j)",
    ),
    "right how many there were": ("max", None, f"{LARGEST} Write(a[k], ' is the best of ', n)"),
    "unclear both ends": (
        "max",
        None,
        f"{LARGEST} j := 1; for i := 2 to n do if a[i] < a[j] then j := i;"
        "Writeln('Largest ', a[j]); Writeln('Smallest ', a[k])",
    ),
    "unclear one more than the largest": (
        "max",
        None,
        f"{LARGEST} Writeln('Best ', a[k]); Write('So it is ', a[k] + 1)",
    ),
    "unclear a right step before a wrong result": (
        gcd,
        "1..30",
        "Readln(x, y); while y > 0 do begin k := x mod y; Writeln(x, ' mod ', y); x := y; y := k"
        " end; Write('gcd ', y)",
    ),
    "unclear claims each common divisor": (
        gcd,
        "1..30",
        "Readln(x, y); for i := x downto 1 do if x mod i + y mod i = 0 then Writeln('gcd ', i)",
    ),
    "unclear no value for equal numbers": (
        gcd,
        "1..30",
        "Readln(x, y); for i := 1 to x do if x mod i + y mod i = 0 then k := i;"
        "if x = y then Write('There is none') else Write('gcd ', k)",
    ),
    "unclear the model's name on another value": (
        total,
        "1..9",
        f"{SUM} Writeln('Total: ', s / n:0:1); Write('Mean: ', s)",
    ),
    "unclear a whole mean after the exact one": (
        mean,
        "1..10",
        f"{SUM} Writeln('Exactly ', s / n:0:2); Write('Mean ', s div n)",
    ),
    "unclear a result that is never set": (total, "1..9", f"{SUM} Writeln(s); Write('Sum ', x)"),
    "unclear only one answer in the range": (is_prime, "24..28", f"{PRIME} Write(p)"),
    "right digits with leading zeros": (
        lambda n: f"{n:b}",
        "0..40",
        "Readln(n); for i := 7 downto 0 do Write((n shr i) and 1)",
    ),
    "right a median": (
        "median",
        None,
        "Readln(x, y, k); if (x <= y) = (y <= k) then s := y else"
        " if (y <= x) = (x <= k) then s := x else s := k; if (x = y) or (x = k) then s := x;"
        "if y = k then s := y; Write(s)",
    ),
    "wrong a median unsorted": ("median", None, f"{LIST} Write(a[(n + 1) div 2])"),
    "unclear the largest again for its position": (
        "max",
        None,
        f"{LARGEST} Write('Max ', a[k], ' at ', a[k])",
    ),
    "unclear ends its list at each negative value of the range": (
        total,
        "-9..9",
        "Readln(x); while x > 0 do begin s := s + x; Readln(x) end; Write(s)",
    ),
    "unclear asks for the exponent first": (
        lambda base, exponent: base**exponent,
        "1..5",
        "Readln(n, x); s := 1; for i := 1 to n do s := s * x; Write(s)",
    ),
    "wrong stops in whichever order it asks": (
        distance,
        "1..9",
        "Readln(x, y); Write(Abs(x - y) + 0 div (x - y))",
    ),
    "unclear fewer decimals than the model rounds to": (
        rounded_mean,
        "0..10",
        f"{SUM} Writeln(s / n:0:1)",
    ),
    "unclear a first term before its loop": (
        lambda n: [2**power for power in range(1, n + 1)],
        "1..9",
        "Readln(n); s := 1; Write(s, ' '); for i := 1 to n do begin s := 2 * s; Write(s, ' ') end",
    ),
    "unclear a wrong answer first in the same words": (
        lambda n: n - 5 * (n > 10) - 5 * (n > 50),
        "1..99",
        "Readln(n); if n <= 10 then Writeln('Pay ', n); if n > 10 then Writeln('Pay ', n - 5);"
        "if n > 50 then Writeln('Pay ', n - 10)",
    ),
    "right a text with signs of its own": (starred, None, STARRED.format(VOWELS)),
    "right that text after its echo and before a count": (
        starred,
        None,
        STARRED.format(VOWELS).replace(";", "; Write(t, ' is ');", 1) + "; Writeln; Write(k)",
    ),
    "wrong a text with too few such signs": (starred, None, STARRED.format("'a', 'e', 'i', 'o'")),
    "wrong blanks that its brackets show": (
        lambda text: text.strip(),
        None,
        "Readln(t); while Copy(t, 1, 1) = ' ' do Delete(t, 1, 1); Write('[', t, ']')",
    ),
    "right cents after a point": (lambda n: n / 100, "1..999", CENTS.format("n mod 100 < 10")),
    "wrong cents that lack their zero": (lambda n: n / 100, "1..999", CENTS.format("n < 10")),
    "right hexadecimal that looks like a real": (
        lambda n: f"{n:X}",
        "470..490",
        "Readln(n); for i := 2 downto 0 do begin k := (n shr (4 * i)) and 15;"
        "if k > 9 then Write(Chr(k + 55)) else Write(k) end",
    ),
    "unclear lists only the coins that it uses": (
        lambda n: (n // 4, n // 2 % 2, n % 2),
        "1..20",
        "Readln(n); k := 4; while k > 0 do begin if n >= k then Writeln(n div k, ' x ', k);"
        "n := n mod k; k := k div 2 end",
    ),
    "wrong on a negative key beside a text": (
        caesar,
        None,
        "Readln(t); Readln(k); for i := 1 to Length(t) do if t[i] in ['a'..'z'] then"
        " t[i] := Chr((Ord(t[i]) - 97 + k) mod 26 + 97); Write(t)",
    ),
    "right where the model has few answers": (next_day, "1..2100", NEXT_DAY.format(31)),
    "wrong on one of the model's few answers": (next_day, None, NEXT_DAY.format(32)),
    "unclear a model that has no answer in the range": (next_day, "40..99", NEXT_DAY.format(31)),
    "wrong a dash after the last letter too": (
        lambda text: "-".join(text),
        None,
        "Readln(t); for i := 1 to Length(t) do Write(t[i], '-')",
    ),
    "wrong a text that runs on from its echo": (
        starred,
        None,
        STARRED.format(VOWELS).replace(";", "; Write(t);", 1),
    ),
    "unclear ends its list at a zero that the range has": (
        total,
        "0..9",
        "Readln(x); while x > 0 do begin s := s + x; Readln(x) end; Write(s)",
    ),
    "unclear a blank for each letter that it should drop": (
        lambda text: text.replace("a", ""),
        None,
        "Readln(t); for i := 1 to Length(t) do if t[i] = 'a' then Write(' ') else Write(t[i])",
    ),
    "unclear a 0 where the model gives None by default": (
        first_negative,
        "-9..9",
        f"{LIST} for i := n downto 1 do if a[i] < 0 then k := i; Write(k)",
    ),
    "wrong on a tie in whichever order it asks": (
        lambda a, b: a >= b,
        "1..9",
        "Readln(x, y); if x > y then Write('A') else Write('B')",
    ),
    "wrong silent where the list is just its input": (
        lambda n: list(range(1, n + 1)),
        "1..9",
        "Readln(n); if n > 1 then for i := 1 to n do Write(i:2)",
    ),
    "unclear refuses a value before it asks whether to go on": (
        is_even,
        "1..9",
        f"repeat {ASK.format('n > 1')} Write(not Odd(n)); Readln(c) until c = 'n'",
    ),
    "wrong the largest for the second": ("kth:2", None, f"{LARGEST} Write(a[k])"),
}
