// The panels that show the run's memory: the array as bars, the stack of calls, and the variables.

const MOST_CELLS = 100;
const MOST_LARGE_CELLS = 12;
const MOST_CALLS = 8;

function inner(map, key) {
  if (!map.has(key)) map.set(key, new Map());
  return map.get(key);
}

// The last store into each cell, by call, then variable, then cell; and likewise into each bar.
function memoryAt(moment) {
  const memory = { calls: new Map(), bars: [], moves: 0 };
  for (const store of film.stores) {
    if (store.after >= moment) break;
    const cells = inner(inner(memory.calls, store.call), store.variable);
    if (store.gone) cells.delete(store.cell);
    else cells.set(store.cell, store);
    if ("bar" in store) memory.bars[store.bar] = store;
    if (store.move) memory.moves += 1;
  }
  return memory;
}

// The calls that are under way, from the running one out to the main body.
function stackAt(moment) {
  const stack = [frameAt(moment)?.call ?? (moment ? film.lastCall : 0)];
  while (stack.at(-1)) stack.push(film.calls[stack.at(-1)].parent);
  return stack;
}

const hasChanged = (store, moment) => moment > 1 && store.after === moment - 1;

function standingOf(operand, frame) {
  const side = [frame?.left.letter, frame?.right.letter].indexOf(operand.letter ?? null);
  return side < 0 ? "" : `compared ${standings(frame)[side]}`;
}

// Array

function barView(store, moment) {
  if (!store?.letter) return element("div", "slot");
  const bar = element("div", `bar ${standingOf(store, frameAt(moment))}`, element("span", "", store.value));
  bar.classList.toggle("moved", hasChanged(store, moment));
  bar.style.height = `${6 + 94 * film.heights[store.letter]}%`;
  return element("div", "slot", bar);
}

// A compared item that has left the array stands beyond its end.
function showArray(bars, moment) {
  const frame = frameAt(moment);
  const isAside = (operand) => operand?.letter && !bars.some((bar) => bar.letter === operand.letter);
  const aside = [frame?.left, frame?.right].filter(isAside);
  const slots = [...Array(film.array.length).keys()].map((slot) => bars[slot]);
  const panel = $("#array .bars");
  panel.replaceChildren(...[...slots, aside[1], aside[0]].map((store) => barView(store, moment)));
  const longest = Math.max(...slots.map((store) => store?.value.length ?? 0));
  const needed = 0.62 * longest * parseFloat(getComputedStyle(panel).fontSize);
  panel.classList.toggle("crowded", panel.firstChild.offsetWidth < needed + 2);
  const compared = $$(".compared", panel);
  if (compared.length > 1) {
    compared[0].classList.add("first");
    compared.at(-1).classList.add("second");
  }
}

// Calls and variables

function showStack(stack) {
  const texts = stack.slice(0, -1).map((call) => film.calls[call].text).reverse();
  const hidden = texts.length - MOST_CALLS;
  if (hidden > 1) texts.splice(1, hidden, `${hidden} more`);
  $("#stack").replaceChildren(...texts.map((text) => element("li", "", text)));
}

function cellView(store, label, moment) {
  const letter = store.letter ? [element("strong", "", store.letter)] : [];
  const content = element("div", `content ${standingOf(store, frameAt(moment))}`, ...letter, store.value);
  content.classList.toggle("item", Boolean(store.letter));
  content.classList.toggle("changed", hasChanged(store, moment));
  return element("div", "cell", content, element("small", "", label));
}

const indicesOf = (store) => [...store.cell.matchAll(/\[(-?\d+)\]/g)].map((found) => Number(found[1]));

function inCellOrder(a, b) {
  const others = indicesOf(b);
  return indicesOf(a).map((index, at) => index - others[at]).find(Boolean) ?? 0;
}

// `skipped` is how much of each cell's name the variable's own name stands for.
function variableView(name, stores, skipped, moment) {
  const views = stores
    .sort(inCellOrder)
    .slice(0, MOST_CELLS)
    .map((store) => cellView(store, (store.label ?? store.cell).slice(skipped), moment));
  if (stores.length > MOST_CELLS) views.push(`and ${stores.length - MOST_CELLS} more`);
  const cells = element("div", stores.length > MOST_LARGE_CELLS ? "cells many" : "cells", ...views);
  return element("div", "variable", name, cells);
}

const isPartOf = (cell, whole) => cell.startsWith(whole) && /^($|[[.])/.test(cell.slice(whole.length));

// A var parameter has the cells that it stands for. An array is shown once, under its nearest name.
function* variableViews(calls, call, shown, moment) {
  const large = [];
  for (const [name, own] of calls.get(call) ?? []) {
    const refers = own.get("")?.refers;
    const cells = refers ? calls.get(refers.call)?.get(refers.variable) : own;
    const stores = [...(cells?.values() ?? [])].filter(
      (store) => !store.refers && isPartOf(store.cell, refers?.cell ?? ""),
    );
    if (!stores.length || shown.has(cells)) continue;
    if (stores.length > 1 && !refers?.cell) shown.add(cells);
    const title = refers ? `${name} → ${refers.variable}${refers.label}` : name;
    const view = variableView(title, stores, refers?.label.length ?? 0, moment);
    if (stores.length > MOST_LARGE_CELLS) large.push(view);
    else yield view;
  }
  yield* large;
}

// Of several calls of one routine, only the latest can be reached by name.
function showVariables(calls, stack, moment) {
  const [views, routines, shown] = [[], new Set(), new Set()];
  for (const call of stack) {
    const { routine, text } = film.calls[call];
    const own = routines.has(routine) ? [] : [...variableViews(calls, call, shown, moment)];
    routines.add(routine);
    if (own.length && call !== stack[0]) views.push(element("h3", "", call ? `in ${text}` : "global"));
    views.push(...own);
  }
  $("#variables .scroller").replaceChildren(...views);
  for (const cell of $$("#variables .compared").slice(0, 2).reverse()) reveal(cell, 0);
}

function showMemory(moment) {
  const [memory, stack] = [memoryAt(moment), stackAt(moment)];
  if (film.array) showArray(memory.bars, moment);
  if (film.moves !== null) $("#moves").textContent = memory.moves.toLocaleString("en");
  showStack(stack);
  showVariables(memory.calls, stack, moment);
}
