"""A small model of the PC: the parts that old programs reach past Crt and Graph.

`host.pc` is the machine. It keeps almost no state of its own, since each address, port and
interrupt leads to the Host's screen, keyboard, adapter, clock or disk. It is no emulator. Whatever
it lacks ends the run with a sentence that names it.

- `machine.py` has the machine, and decides which device an address belongs to.
- `screen_memory.py`, `bios_data.py` and `rom.py` are those devices.
- `segments.py` is the quick way to one byte.
- `ports.py` has the ports, and `keyboard.py` the scan codes that they and the BIOS give.
- `interrupts/` has the services of the BIOS, DOS and the mouse driver.
- `registers.py` and `processor.py` run `asm`.
"""
