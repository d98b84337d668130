"""Write traces/ afresh: each program's trace as JSON, DOT and SVG, and the manual's pictures.

python tools/make_traces.py [FOLDER]
"""

import sys
from pathlib import Path

import tornei
from tornei.drawing import draw
from tornei.drawing.dispatch import save_figure
from tornei.games.weighing.game import Puzzle
from tornei.games.weighing.pictures import optimal_figure
from tornei.saving import save
from tornei.tracing.stored import to_json

ROOT = Path(__file__).resolve().parent.parent
PASCAL = ROOT / "pascal"
VALUES = [3, 2, 4, 5, 8, 6, 1, 7]


def input_of(program: Path) -> list[int | str]:
    if program.stem == "life":
        return ["glider.txt", 1]
    if program.stem == "hanoi":
        return [3, 1, 1, 1]
    return [len(VALUES), *VALUES] if program.stem.endswith("_sort") else [*VALUES]


def write_traces(folder: Path) -> None:
    for program in sorted(set(PASCAL.glob("*.pas")) - {PASCAL / "life_graph.pas"}):
        trace = tornei.trace(program, input_of(program))
        save(folder / f"{program.stem}.json", to_json(trace))
        draw(trace, folder / f"{program.stem}.dot")
        draw(trace, folder / f"{program.stem}.svg")


def write_glider(folder: Path) -> None:
    """In 24 generations a glider goes once round the 6 by 6 torus."""
    save(folder / "glider.txt", tornei.load(PASCAL / "life.pas").run(["glider.txt", 24]).output)


def write_pictures(folder: Path) -> None:
    stnd, sort = PASCAL / "stnd.pas", PASCAL / "insertion_sort.pas"
    draw(tornei.trace(stnd, VALUES), folder / "order.svg", view="order")
    draw(tornei.explore(sort, input="3 ?*3"), folder / "decisions.svg")
    draw(tornei.explore(sort, input="n ?*n", sizes=range(2, 7)), folder / "growth.svg")
    draw(tornei.verify(stnd, "tornei.ports:top_two"), folder / "difference.svg")
    draw(tornei.trace(sort, input_of(sort)), folder / "bars.svg", view="bars")
    both = [PASCAL / "minmax_two_scans.pas", PASCAL / "minmax.pas"]
    draw(tornei.trace(both, VALUES), folder / "side_by_side.svg")
    many = [number * 37 % 67 for number in range(1, 65)]
    draw(tornei.trace("tornei.ports:top_two", many), folder / "large.svg")
    save_figure(optimal_figure(Puzzle("median", 5), None), folder / "optimum.svg")


def write_life(folder: Path) -> None:
    """The Life that draws has no input to trace, and gives the README its picture."""
    life = tornei.load(PASCAL / "life_graph.pas", constants={"Generations": 15})
    picture = life.run(seed=1).picture
    assert picture
    save(folder / "life.png", picture.png())


def main(folder: Path = ROOT / "traces") -> None:
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    write_traces(folder)
    write_glider(folder)
    write_pictures(folder / "pictures")
    write_life(folder / "pictures")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
