"""What Turbo Pascal 3 had built in, beyond System. Later versions moved it into units."""

from tornei.runtime.files import BinaryFile, TextFile
from tornei.runtime.files.streams import Nowhere, TextSource
from tornei.runtime.host import Host
from tornei.runtime.library import Place, Unit
from tornei.runtime.units import crt, dos, graph3, printer, system, turbo3

unit = Unit("System3")
unit.include(crt.unit, printer.unit)
unit.variables |= turbo3.unit.variables
unit.routines |= {key: [*own] for key, own in turbo3.unit.routines.items() if not own[0].hidden}
unit.routines |= {key: [*dos.unit.routines[key]] for key in ("intr", "msdos")}
unit.routines["flush"] = [*system.unit.routines["flush"]]
# The rest of Graph3 came with {$I GRAPH.P}.
for _key in (
    *("graphmode", "graphcolormode", "hires", "hirescolor", "palette", "graphbackground"),
    *("graphwindow", "plot", "draw"),
):
    unit.routines[_key] = [*graph3.unit.routines[_key]]

unit.setting("BufLen: Byte", 126)
unit.ignore("procedure CrtInit", "procedure CrtExit", "procedure OvrPath(path: string)")
unit.refuse("procedure Chain(var f: file)", "a program may not start another")
unit.refuse("procedure Execute(var f: file)", "a program may not start another")


@unit.routine("procedure TextMode")
def last_text_mode(host: Host) -> None:
    crt.text_mode(host, host.settings.get("lastmode", 3))


@unit.routine("procedure Flush(var f: file)", io=True)
def flush_records(file: BinaryFile) -> None:
    file.seek(file.position())


def _device(name: str, *, is_console: bool) -> Place:
    """Make a text file that is open for both reading and writing."""

    def place(host: Host) -> tuple[object, str]:
        if name not in host.settings:
            source = host.console.keyboard if is_console else TextSource()
            sink = host.console.screen if is_console else Nowhere()
            file = host.settings[name] = TextFile(source, sink, host.dialect)
            file.name, host.open_files[file] = "", None
        return host.settings, name

    return place


for _name in ("Con", "Trm", "Usr"):
    unit.variable(f"{_name}: Text", _device(_name.lower(), is_console=True))
unit.variable("Aux: Text", _device("aux", is_console=False))  # A serial port with nothing on it.
