from dataclasses import dataclass

SIZE = 20


@dataclass(slots=True)
class Team:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    points: int = 0


def enter(team, ours, theirs):
    team.scored += ours
    team.conceded += theirs
    if ours > theirs:
        team.won += 1
        team.points += 3
    elif ours == theirs:
        team.drawn += 1
        team.points += 1
    else:
        team.lost += 1


def main():
    teams, numbers = [Team() for _ in range(SIZE + 1)], range(1, SIZE + 1)
    for season in range(1, 251):
        for home in numbers:
            for away in numbers:
                if home != away:
                    h = (home * season + away) % 5
                    a = (away * 7 + season) % 4
                    enter(teams[home], h, a)
                    enter(teams[away], a, h)
    best = max(numbers, key=lambda number: teams[number].points)
    team = teams[best]
    print(best, team.won, team.drawn, team.lost, team.scored - team.conceded)
