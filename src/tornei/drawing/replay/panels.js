// Each panel shows one moment of the run. Moment 0 is the start, moment n is the nth comparison,
// and the last is the end. The run's text only ever enters the page as textContent.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const film = JSON.parse($("#film").textContent);
const END = film.frames.length + 1;
const MOST_CELLS = 100;
const TREE_SCALE = { least: 0.42, most: 2, scrolled: 0.85 };

const frameAt = (moment) => film.frames[moment - 1];
const siteAt = (moment) => film.sites[frameAt(moment)?.site];
const matchesAt = (moment) => film.frames.slice(0, moment).findLast((f) => f.match)?.match ?? 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function reveal(target) {
  const scroller = target.closest(".scroller");
  const [part, view] = [target, scroller].map((each) => each.getBoundingClientRect());
  const offCentre = (start, end) =>
    part[start] > view[start] + 40 && part[end] < view[end] - 40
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
  const outcome = [`${left} beats ${right}`, `${left} and ${right} tie`, `${right} beats ${left}`];
  const waste = frame.wasted ? " It is wasted: earlier matches had settled that." : "";
  return `Match ${frame.match}: ${outcome[frame.tilt + 1]}.${waste}`;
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

// Variables

function inner(map, key) {
  if (!map.has(key)) map.set(key, new Map());
  return map.get(key);
}

// The last store into each cell: by routine, then variable, then cell.
function memoryAt(moment) {
  const routines = new Map([["", new Map()]]);
  for (const store of film.stores) {
    if (store.after >= moment) break;
    const cells = inner(inner(routines, store.routine), store.variable);
    if (store.gone) cells.delete(store.cell);
    else cells.set(store.cell, store);
  }
  return routines;
}

function cellView(store, moment) {
  const frame = frameAt(moment);
  const side = [frame?.left.letter, frame?.right.letter].indexOf(store.letter ?? null);
  const letter = store.letter ? [element("strong", "", store.letter)] : [];
  const content = element("div", `content ${standings(frame)[side] ?? ""}`, ...letter, store.value);
  content.classList.toggle("item", Boolean(store.letter));
  content.classList.toggle("changed", moment > 1 && store.after === moment - 1);
  return element("div", "cell", content, element("small", "", store.cell));
}

const inCellOrder = new Intl.Collator("en", { numeric: true }).compare;

function variableView(name, cells, moment) {
  const stores = [...cells.values()].sort((a, b) => inCellOrder(a.cell, b.cell));
  const views = stores.slice(0, MOST_CELLS).map((store) => cellView(store, moment));
  if (stores.length > MOST_CELLS) views.push(`and ${stores.length - MOST_CELLS} more`);
  return element("div", "variable", name, element("div", "cells", ...views));
}

const holdsItems = (cells) => cells.size > 1 && [...cells.values()].some((cell) => cell.letter);

// Of a routine that is not comparing, only the arrays of items: it may have lent them to one that is.
function showVariables(moment) {
  const running = siteAt(moment)?.routine;
  const views = [];
  for (const [routine, variables] of memoryAt(moment)) {
    const isInScope = routine === "" || routine === running;
    const shown = [...variables].filter(([, cells]) => (isInScope ? cells.size : holdsItems(cells)));
    if (routine && shown.length) {
      views.push(element("h3", "", `${isInScope ? "in" : "last seen in"} ${routine}`));
    }
    views.push(...shown.map(([name, cells]) => variableView(name, cells, moment)));
  }
  $("#variables .scroller").replaceChildren(...views);
}

// Tournament

const stepOf = (part) => Number(part.getAttribute("class").match(/step-(\d+)/)[1]);
const treeParts = $$('#tree [class*="step-"]');

function showTree(moment) {
  const reached = moment === END && film.whole ? Infinity : matchesAt(moment);
  for (const part of treeParts) {
    const isMatch = /^match \d+$/.test($("title", part)?.textContent);
    part.classList.toggle("future", stepOf(part) > reached);
    part.classList.toggle("current", isMatch && stepOf(part) === frameAt(moment)?.match);
  }
  if ($("#tree .current")) reveal($("#tree .current"));
}

// As large as fits, but scrolled rather than too small to read.
function fitTree() {
  const [scroller, svg] = [$("#tree .scroller"), $("#tree .scroller svg")];
  const { width, height } = svg.viewBox.baseVal;
  const fitting = Math.min((scroller.offsetWidth - 2) / width, (scroller.offsetHeight - 2) / height);
  const scale = fitting < TREE_SCALE.least ? TREE_SCALE.scrolled : Math.min(fitting, TREE_SCALE.most);
  Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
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

const PANELS = [showCount, showSource, showBalance, showVariables, showTree, showOutput];
