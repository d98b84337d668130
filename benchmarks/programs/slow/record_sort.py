from dataclasses import dataclass

N = 1000


@dataclass
class Pupil:
    mark: int
    name: str = ""
    height: float = 0.0


def main():
    form = [Pupil(i * 7919 % 10007) for i in range(1, N + 1)]
    for i in range(N - 1):
        for j in range(i + 1, N):
            if form[i].mark > form[j].mark:
                form[i], form[j] = form[j], form[i]
    print(form[0].mark)
