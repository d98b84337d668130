"""The replay page in Chromium. Every test also demands a quiet console and no request."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import tornei
from tornei.program import load_text

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
FORTY = [number * 17 % 41 for number in range(1, 41)]


@pytest.fixture(scope="module")
def browser(reference_tool):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=reference_tool("chromium"))


@pytest.fixture
def replay(browser, tmp_path):
    path, troubles, pages = tmp_path / "replay.html", [], []

    def open_page(trace, step=None, viewport=PROJECTOR, **options):
        trace.save(path, step=step)
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("request", lambda sent: sent.url == path.as_uri() or troubles.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not troubles


def variable(page, name):
    cells = page.locator(".variable").filter(has_text=name).locator(".content")
    return cells.all_text_contents()


def height_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


def test_every_panel_shows_the_same_moment(replay, run):
    page = replay(run("stnd"), step=7)
    assert "".join(page.locator("span.current").all_text_contents()) == "Winner[1] < Winner[3]"
    assert page.text_content("#weighing") == "5 < 8 is true"
    assert height_of(page, "#right-pan") > height_of(page, "#left-pan") + 20
    assert variable(page, "Winner") == ["D5", "A3", "E8", "H7"]
    assert page.locator("#tree .current text").first.text_content() == "D < E"
    assert page.locator("#tree .badge:not(.future)").count() == 7
    assert (page.text_content("#matches"), page.text_content("#output pre")) == ("7", "")


def test_buttons_keys_slider_and_clicks_move_through_the_run(replay, run):
    page = replay(run("stnd"))
    moves = [
        (lambda: page.click("#forward"), "1"),
        (lambda: page.keyboard.press("ArrowRight"), "2"),
        (lambda: page.click("#back"), "1"),
        (lambda: page.fill("#slider", "6"), "6"),
        (lambda: page.keyboard.press("ArrowLeft"), "5"),
        (lambda: page.click("#tree .wasted.step-8"), "8"),
        (lambda: page.click("#tree .match.step-3"), "3"),
        (lambda: page.keyboard.press("Home"), "0"),
        (lambda: page.keyboard.press("End"), "9"),
    ]
    for move, matches in moves:
        move()
        assert page.text_content("#matches") == matches
    assert page.text_content("#output pre") == "Largest: 8\nSecond: 6\n"


def test_play_runs_to_the_end_and_stops(replay, run):
    page = replay(run("max"))
    page.select_option("#pace", label="racing")
    page.keyboard.press("Space")
    expect(page.locator("#weighing")).to_have_text("The end")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_up_and_down_skip_what_is_not_a_match(replay, run):
    page = replay(run("merge_sort"))
    for key, match in [("ArrowDown", 1), ("ArrowDown", 2), ("ArrowUp", 1)]:
        page.keyboard.press(key)
        assert page.text_content("#meaning").startswith(f"Match {match}:")


def test_the_output_grows_and_a_tie_is_level(replay, tmp_path):
    program = tmp_path / "tie.pas"
    program.write_text("""var A, B: Integer;
        begin Read(A, B); Write('one'); if A < B then;
        Write('two'); if A = B then Write('!') end.""")
    page = replay(tornei.trace(program, [4, 4]), step=1)
    assert height_of(page, "#left-pan") == height_of(page, "#right-pan")
    for output in ("one", "onetwo", "onetwo!"):
        assert page.text_content("#output pre") == output
        page.click("#forward")


def test_a_failed_test_for_equality_has_no_winner(replay):
    program = tornei.load_text("var A, B: Integer; begin Read(A, B); Write(A = B, A < B) end.")
    page = replay(tornei.trace(program, [4, 5]), step=1)
    assert page.text_content("#meaning") == "Match 1: A and B differ."
    page.click("#forward")
    assert page.text_content("#meaning") == "Match 2: B beats A."


def test_a_python_function(replay):
    def larger(values):
        first, other = values
        return first if first > other else other

    page = replay(tornei.trace(larger, [1, 2]), step=1)
    assert "".join(page.locator("span.current").all_text_contents()) == "first > other"
    assert variable(page, "values") == ["A1", "B2"]
    page.click("#end")
    assert page.text_content("#output pre") == "Result: 2"


@pytest.mark.parametrize(("scheme", "paper"), [("light", "255, 255, 255"), ("dark", "21, 27, 35")])
def test_it_fits_a_projector_and_a_phone(replay, run, scheme, paper):
    page = replay(run("quick_sort"), step=9, color_scheme=scheme)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == list(PROJECTOR.values())
    page.set_viewport_size(PHONE)
    assert page.evaluate(size)[0] == PHONE["width"]
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)
    expect(page.locator("#tree")).to_have_css("background-color", f"rgb({paper})")
    expect(page.locator("#tree .badge text").first).to_have_css("fill", f"rgb({paper})")
    page.click("#theme")
    expect(page.locator("#tree")).not_to_have_css("background-color", f"rgb({paper})")


def test_hostile_text_stays_text(replay, tmp_path):
    markup = "</script><img src=x>"
    program = tmp_path / "<img src=x>{{1}}.pas"
    program.write_text(f"""var A, B: string; (* {markup} <!-- *)
        begin Readln(A); Readln(B); if A < B then Write(A, '{markup}') end.""")
    page = replay(tornei.trace(program, ["</script>", 'a\\"']), step=1)
    assert page.text_content("h1") == program.name
    assert page.text_content("#weighing") == '</script> < a\\" is true'
    page.click("#end")
    assert page.text_content("#output pre") == "</script>" + markup
    assert markup in page.text_content(".listing")
    assert not page.locator("img").count()


def test_a_long_run_says_where_the_replay_stops(replay, run):
    page = replay(run("bubble_sort", range(100, 0, -1)))
    page.click("#end")
    assert page.text_content("#matches") == "4,950"
    assert "The first 64 of 4,950 matches" in page.text_content("#tree h2")
    page = replay(tornei.trace(sorted, [n * 37 % 1009 for n in range(1000)]))
    page.click("#end")
    assert "plays the first 5,000 of" in page.text_content("header")
    assert page.text_content("#weighing") == "The replay stops here"


def test_a_recursive_routine_shows_the_variables_of_the_call_that_compares(replay, tmp_path):
    program = tmp_path / "climb.pas"
    program.write_text("""var A, B: Integer;
        procedure Climb(Depth: Integer);
        begin if Depth < 2 then Climb(Depth + 1); if A < B then Write(A) end;
        begin Read(A, B); Climb(1) end.""")
    page = replay(tornei.trace(program, [1, 2]))
    for depth in ("2", "1"):
        page.keyboard.press("ArrowDown")
        assert variable(page, "Depth") == [depth]


def names(page):
    return page.locator(".variable").evaluate_all("all => all.map(v => v.firstChild.textContent)")


def test_the_stack_of_calls_and_no_value_of_a_finished_call(replay):
    program = load_text("""var a: array[1..4] of Integer; i: Integer;
        function Best(l, r: Integer): Integer; var x, y: Integer;
        begin
          if l = r then Best := a[l] else begin
            x := Best(l, (l + r) div 2); y := Best((l + r) div 2 + 1, r);
            if x > y then Best := x else Best := y
          end
        end;
        begin for i := 1 to 4 do Readln(a[i]); Writeln(Best(1, 4)) end.""")
    page = replay(tornei.trace(program, [30, 90, 20, 70]), step=2)
    assert page.locator("#stack li").all_text_contents() == ["Best(1, 4)", "Best(3, 4)"]
    page.keyboard.press("ArrowDown")
    assert page.locator("#stack li").all_text_contents() == ["Best(1, 4)"]
    assert names(page) == ["l", "r", "x", "y", "i", "a"]
    assert variable(page, "x") + variable(page, "y") == ["B90", "D70"]


def test_indices_enumerations_and_var_parameters_read_as_in_the_source(replay):
    program = load_text("""type Colour = (Red, Green, Blue);
        var Row: array[-2..1] of Integer; Mix: array[Colour] of Colour; I: Integer;
        procedure Look(var Cell: Integer; Hue: Colour); begin if Hue = Blue then Cell := 0 end;
        begin
          for I := 1 downto -2 do Read(Row[I]);
          Mix[Blue] := Red; Mix[Red] := Green; Look(Row[-1], Green)
        end.""")
    page = replay(tornei.trace(program, [4, 3, 2, 1]))
    page.click("#forward")
    labels = page.locator(".cell small:not(:empty)").all_text_contents()
    assert labels == ["[-2]", "[-1]", "[0]", "[1]", "[Red]", "[Blue]"]
    assert variable(page, "Mix") + variable(page, "Hue") == ["Green", "Red", "Green"]
    assert variable(page, "Cell → Row[-1]") == ["C2"]
    assert page.text_content("#weighing") == "Green = Blue is false"


@pytest.mark.parametrize("size", [(1280, 720), (390, 664), (844, 390)])
def test_the_array_the_compared_pair_and_the_output_are_in_view(replay, run, size):
    viewport = dict(zip(PROJECTOR, size, strict=True))
    page = replay(run("quick_sort", FORTY), step=2, viewport=viewport)
    assert page.locator(".bar.compared").all_text_contents() == ["34", "24"]
    for part in ("#array", ".bar.larger span", ".bar.smaller span", "#weighing", "#play"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("End")
    assert page.locator(".bar").all_text_contents() == [str(value) for value in range(1, 41)]
    assert page.text_content("#moves") == str(run("quick_sort", FORTY).moves)
    expect(page.locator("#output")).to_be_in_viewport(ratio=0.99)


def test_the_tournament_is_legible_and_can_be_enlarged(replay, run):
    page = replay(run("bubble_sort"), step=9)
    text = page.locator("#tree .current text")
    usual, panel = text.bounding_box()["height"], page.locator("#tree").bounding_box()["width"]
    assert usual >= 11
    page.click("#larger")
    assert text.bounding_box()["height"] > usual
    page.keyboard.press("f")
    assert page.locator("#tree").bounding_box()["width"] > 2 * panel


def test_a_control_with_the_focus_takes_only_space(replay, run):
    page = replay(run("max"))
    page.focus("#theme")
    page.keyboard.press("Space")
    expect(page.locator("html")).to_have_class("inverted")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    page.focus("#pace")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert (page.text_content("#matches"), page.input_value("#pace")) == ("2", "1200")


def test_a_trace_of_the_first_format_shows_its_variables(replay):
    stored = Path(__file__).parents[1] / "tracing" / "released" / "steps.json"
    page = replay(tornei.trace(stored), step=2)
    assert page.locator(".bar").all_text_contents() == ["1", "3", "2"]
    assert names(page) == ["t", "i", "a"]


def test_a_recursion_with_no_matches_grows_its_tree_of_calls(replay, hanoi):
    page = replay(hanoi)
    page.locator("#tree .node:not(.small)").filter(has_text="(1, 2, 3)").click()
    assert page.locator("#stack li").all_text_contents() == ["Tower(2, 1, 3)", "Tower(1, 2, 3)"]
    assert "(1, 2, 3)" in page.text_content("#tree .current")
    assert page.locator("#tree .future.node").count() == 2
