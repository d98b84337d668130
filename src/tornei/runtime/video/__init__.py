"""The PC's video adapter in its graphics modes, and the monitor that shows it.

`host.video` is the adapter. It is state of the run, like its variables. Its monitor belongs to the
world outside, like the keyboard: it shows or films the frames, and gives keys and the mouse.

- `adapter.py` has the adapter: its mode, its pages of pixels and its palette.
- `modes.py` lists the modes, with the colours that each starts with.
- `picture.py` holds what the screen showed at one moment.
- `canvas.py` draws on a page, `shapes.py` says which pixels, and `packing.py` stores images.
- `monitor.py` says what a monitor does. `camera.py` is one for a headless run, with its `film.py`.
  `window.py` is one with a window, which is the process `viewer.py`; `messages.py` joins the two.
- `console.py` lets Write, Read and Crt work in a graphics mode.
- `fonts.py` and `strokes.py` give the shapes of the characters.
"""
