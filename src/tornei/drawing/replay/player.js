// Moves through the moments: by the buttons, the slider, the keys, a click on a match, or a timer.

const PANELS = [showCount, showSource, showBalance, showMemory, showTree, showOutput];

let now = 0;
let timer = null;

function show(moment) {
  now = Math.max(0, Math.min(moment, END));
  $("#slider").value = now;
  for (const panel of PANELS) panel(now);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("#play").setAttribute("aria-pressed", false);
}

function play() {
  show(now === END ? 0 : now + 1);
  if (now === END) return pause();
  timer = setTimeout(play, Number($("#pace").value));
  $("#play").setAttribute("aria-pressed", true);
}

function goTo(moment) {
  pause();
  show(moment);
}

const firstMoment = (test) => film.frames.findIndex(test) + 1 || END;
const momentOfMatch = (number) => (number < 1 ? 0 : firstMoment((frame) => frame.match === number));

const actions = {
  start: () => goTo(0),
  back: () => goTo(now - 1),
  play: () => (timer === null ? play() : pause()),
  forward: () => goTo(now + 1),
  end: () => goTo(END),
  theme: () => document.documentElement.classList.toggle("inverted"),
  larger: () => fitTree(1.25),
  smaller: () => fitTree(0.8),
  fill: () => $("main").classList.toggle("only-tree"),
};

const keys = {
  Home: actions.start,
  End: actions.end,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  PageUp: actions.back, // What a presenter's remote control sends.
  PageDown: actions.forward,
  ArrowUp: () => goTo(momentOfMatch(matchesAt(Math.max(0, now - 1)))),
  ArrowDown: () => goTo(momentOfMatch(matchesAt(now) + 1)),
  " ": actions.play,
  "+": actions.larger,
  "=": actions.larger,
  "-": actions.smaller,
  f: actions.fill,
  F: actions.fill,
};

function onKey(event) {
  const isTheBrowsers = event.altKey || event.ctrlKey || event.metaKey;
  const pressesAControl = event.key === " " && event.target.matches("button, select");
  if (isTheBrowsers || pressesAControl || !(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
}

for (const [id, action] of Object.entries(actions)) $(`#${id}`).addEventListener("click", action);
// A click on these leaves the focus alone, so that Space still plays.
for (const button of $$("footer button")) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
}
for (const part of treeParts) {
  part.addEventListener("click", () => goTo(firstMoment((frame) => stepIn(frame) >= stepOf(part))));
}
$("#slider").max = END;
$("#slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
$("#pace").addEventListener("change", (event) => event.target.blur());
document.addEventListener("keydown", onKey);
new ResizeObserver(() => fitTree()).observe($("#tree"));

fitTree();
goTo(momentOfMatch(film.opensAt));
