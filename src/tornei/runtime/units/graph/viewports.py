"""Declares Graph's routines for the viewport, the pages and the current position."""

from tornei.runtime.host import Host
from tornei.runtime.integers import wrap
from tornei.runtime.library import Unit
from tornei.runtime.units.graph.state import drawing, graphics
from tornei.runtime.video.shapes import Box

unit = Unit(
    "Graph",
    """
    const ClipOn = True; ClipOff = False;
    type ViewPortType = record X1, Y1, X2, Y2: Integer; Clip: Boolean end;
    """,
)

_CLEARING_MILLISECONDS = 20


@unit.routine("function GetMaxX: Integer")
def get_max_x(host: Host) -> int:
    return max(graphics(host).canvas.screen.right, 0)


@unit.routine("function GetMaxY: Integer")
def get_max_y(host: Host) -> int:
    return max(graphics(host).canvas.screen.bottom, 0)


@unit.routine("function GetX: Integer")
def get_x(host: Host) -> int:
    return graphics(host).style.position[0]


@unit.routine("function GetY: Integer")
def get_y(host: Host) -> int:
    return graphics(host).style.position[1]


@unit.routine("procedure MoveTo(x, y: Integer)")
def move_to(host: Host, x: int, y: int) -> None:
    graphics(host).style.position = x, y


@unit.routine("procedure MoveRel(dx, dy: Integer)")
def move_by(host: Host, dx: int, dy: int) -> None:
    x, y = graphics(host).style.position
    move_to(host, wrap(x + dx, -0x8000, 0x7FFF), wrap(y + dy, -0x8000, 0x7FFF))


@unit.routine("procedure SetViewPort(x1, y1, x2, y2: Integer; clip: Boolean)")
def set_viewport(host: Host, x1: int, y1: int, x2: int, y2: int, clips: bool) -> None:
    state = graphics(host)
    screen = state.canvas.screen
    if state.check(0 <= x1 <= x2 <= screen.right and 0 <= y1 <= y2 <= screen.bottom):
        state.canvas.set_viewport(Box(x1, y1, x2, y2), clips=clips)
        move_to(host, 0, 0)


@unit.routine("procedure GetViewSettings(var viewport: ViewPortType)")
def get_view_settings(host: Host, settings: list[int]) -> None:
    canvas = graphics(host).canvas
    settings[:] = *canvas.viewport, canvas.clips


@unit.routine("procedure ClearViewPort")
def clear_viewport(host: Host) -> None:
    canvas = graphics(host).canvas
    if (viewport := canvas.viewport) == canvas.screen:
        clear_device(host)
    else:
        drawing(host)
        canvas.fill_box(viewport.moved(-viewport.left, -viewport.top), canvas.brush(0))
        move_to(host, 0, 0)


@unit.routine("procedure ClearDevice")
def clear_device(host: Host) -> None:
    canvas = drawing(host, _CLEARING_MILLISECONDS).canvas
    host.video.end_frame()
    canvas.clear()
    move_to(host, 0, 0)


@unit.routine("procedure SetActivePage(page: Word)")
def set_active_page(host: Host, page: int) -> None:
    canvas = drawing(host, 0).canvas
    if page < len(host.video.pages):
        canvas.page = host.video.pages[page]


@unit.routine("procedure SetVisualPage(page: Word)")
def set_visual_page(host: Host, page: int) -> None:
    drawing(host, 0)
    if page < len(host.video.pages):
        host.video.visual_page = page
        host.video.wait_for_retrace()


@unit.routine("procedure GetAspectRatio(out x: Word; out y: Word)")
def get_aspect_ratio(host: Host) -> tuple[int, int]:
    return graphics(host).aspect


@unit.routine("procedure SetAspectRatio(x, y: Word)")
def set_aspect_ratio(host: Host, x: int, y: int) -> None:
    state = graphics(host)
    if state.check(y):
        state.aspect = x, y
