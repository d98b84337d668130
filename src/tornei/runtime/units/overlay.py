"""The unit Overlay. A whole program is in memory here, so it has nothing to do, and succeeds."""

from tornei.runtime.library import Unit

unit = Unit(
    "Overlay",
    """
    const
      ovrOk = 0; ovrError = -1; ovrNotFound = -2; ovrNoMemory = -3; ovrIOError = -4;
      ovrNoEMSDriver = -5; ovrNoEMSMemory = -6;
    """,
)

unit.setting("OvrResult: Integer", 0)
unit.setting("OvrFileMode: Byte", 0)
unit.setting("OvrLoadCount: Word", 0)
unit.setting("OvrTrapCount: Word", 0)
unit.ignore(
    "procedure OvrInit(name: string)",
    "procedure OvrInitEMS",
    "procedure OvrSetBuf(size: Longint)",
    "procedure OvrSetRetry(size: Longint)",
    "procedure OvrClearBuf",
)


@unit.routine("function OvrGetBuf: Longint", "function OvrGetRetry: Longint")
def buffer_size() -> int:
    return 0
