// Each panel shows one moment of the run. Moment 0 is the start, moment n is the nth comparison,
// and the last is the end. The run's text only ever enters the page as textContent.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const film = JSON.parse($("#film").textContent);
const END = film.frames.length + 1;
const TREE_SCALE = { legible: 0.82, most: 2 };

const frameAt = (moment) => film.frames[moment - 1];
const siteAt = (moment) => film.sites[frameAt(moment)?.site];
const matchesAt = (moment) => film.frames.slice(0, moment).findLast((f) => f.match)?.match ?? 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function reveal(target, margin = 40) {
  const scroller = target.closest(".scroller");
  const [part, view] = [target, scroller].map((each) => each.getBoundingClientRect());
  const offCentre = (start, end) =>
    part[start] > view[start] + margin && part[end] < view[end] - margin
      ? 0
      : (part[start] + part[end] - view[start] - view[end]) / 2;
  scroller.scrollBy(offCentre("left", "right"), offCentre("top", "bottom"));
}

function showCount(moment) {
  $("#matches").textContent = matchesAt(moment).toLocaleString("en");
  $("#comparisons").textContent = Math.min(moment, END - 1).toLocaleString("en");
}

// Source

const listingOf = (site) => $$(".listing")[film.files.indexOf(site?.file)];
const linesOf = (site) => [...(listingOf(site)?.children ?? [])].slice(site?.line - 1, site?.end_line);

function spansOf(site) {
  const lines = linesOf(site);
  const isInside = (span) =>
    (span.parentNode !== lines[0] || span.dataset.column >= site.column) &&
    (span.parentNode !== lines.at(-1) || span.dataset.column < site.end_column);
  return lines.flatMap((line) => [...line.children]).filter(isInside);
}

function showSource(moment) {
  const site = siteAt(moment);
  const spans = spansOf(site);
  for (const marked of $$(".listing .current")) marked.classList.remove("current");
  $("#place").textContent = site?.line ? `${site.file}, line ${site.line}` : "";
  if (!spans.length) return;
  for (const listing of $$(".listing")) listing.hidden = listing !== listingOf(site);
  for (const marked of [...linesOf(site), ...spans]) marked.classList.add("current");
  reveal(spans[0]);
}

// Balance

// How each side of a frame stands: the name of a class.
function standings(frame) {
  if (!frame?.match) return ["", ""];
  return [["larger", "smaller"], ["equal", "equal"], ["smaller", "larger"]][frame.tilt + 1];
}

function loadPan(pan, operand, standing) {
  pan.setAttribute("class", `pan ${operand ? standing : "empty"}`);
  $(".letter", pan).textContent = operand?.letter ?? "";
  $(".value", pan).textContent = operand?.value ?? "";
  $(".value", pan).setAttribute("y", operand?.letter ? 76 : 66);
  const width = Math.max(54, $(".value", pan).getComputedTextLength() + 16);
  $("rect", pan).setAttribute("width", width);
  $("rect", pan).setAttribute("x", -width / 2);
}

function weighing(moment) {
  const frame = frameAt(moment);
  if (!frame) return moment === 0 ? "The start" : film.whole ? "The end" : "The replay stops here";
  return `${frame.left.value} ${siteAt(moment).operator} ${frame.right.value} is ${frame.truth}`;
}

function meaning(moment) {
  const frame = frameAt(moment);
  if (!frame) return moment === 0 ? "Press play, or step forward." : "";
  if (!frame.match) return "Not a match between two items.";
  const [left, right] = [frame.left.letter, frame.right.letter];
  const onlyDiffer = frame.tilt && ["=", "<>"].includes(siteAt(moment).operator);
  const outcome = [`${left} beats ${right}`, `${left} and ${right} tie`, `${right} beats ${left}`];
  const waste = frame.wasted ? " It is wasted: earlier matches had settled that." : "";
  return `Match ${frame.match}: ${onlyDiffer ? `${left} and ${right} differ` : outcome[frame.tilt + 1]}.${waste}`;
}

function showBalance(moment) {
  const frame = frameAt(moment);
  const [left, right] = standings(frame);
  $("#balance").style.setProperty("--tilt", frame?.tilt ?? 0);
  loadPan($("#left-pan"), frame?.left, left);
  loadPan($("#right-pan"), frame?.right, right);
  $("#weighing").textContent = weighing(moment);
  $("#meaning").textContent = meaning(moment);
}

// The tournament or, for a recursion with no matches, the tree of calls. A step of the one is the
// number of a match, and of the other the number of a call.

const stepOf = (part) => Number(part.getAttribute("class").match(/step-(\d+)/)[1]);
const treeParts = $$('#tree [class*="step-"]');

const treeNodes = treeParts.filter((part) => /^(match|call) \d+$/.test($("title", part)?.textContent));
const stepIn = (frame) => (film.showsCalls ? frame?.call : frame?.match) ?? 0;

// A call that is not drawn is shown by its nearest caller that is.
function nodeOf(step) {
  const node = treeNodes.find((part) => stepOf(part) === step);
  return node ?? (film.showsCalls && step ? nodeOf(film.calls[step].parent) : null);
}

function showTree(moment) {
  const steps = film.frames.slice(0, moment).map(stepIn);
  const reached = moment === END && film.whole ? Infinity : Math.max(0, ...steps);
  const current = nodeOf(stepIn(frameAt(moment)));
  for (const part of treeParts) {
    part.classList.toggle("future", stepOf(part) > reached);
    part.classList.toggle("current", part === current);
  }
  if ($("#tree .current")) reveal($("#tree .current"));
}

let zoom = 1;

// As large as fits, but scrolled rather than too small to read. The reader's zoom comes on top.
function fitTree(factor = 1) {
  zoom = Math.max(0.1, Math.min(zoom * factor, 4));
  const [scroller, svg] = [$("#tree .scroller"), $("#tree .scroller svg")];
  const { width, height } = svg.viewBox.baseVal;
  const fitting = Math.min((scroller.offsetWidth - 2) / width, (scroller.offsetHeight - 2) / height);
  const scale = zoom * Math.max(TREE_SCALE.legible, Math.min(fitting, TREE_SCALE.most));
  Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  if ($("#tree .current")) reveal($("#tree .current"));
}

// Output

const outputCharacters = [...film.output];

function showOutput(moment) {
  const ended = moment === END && film.whole;
  const length = ended ? Infinity : (frameAt(Math.min(moment, END - 1))?.printed ?? 0);
  const pane = $("#output pre");
  pane.textContent = outputCharacters.slice(0, length).join("");
  if (ended && film.returned) pane.append(`Result: ${film.returned}`);
  if (ended && film.error) pane.append(element("span", "error", film.error));
  pane.scrollTop = pane.scrollHeight;
}
