// Holds the unsaved steps, and ties the panel, the address bar and the embedded page together.

import { onKey, send, toast } from "/static/studio.js";
import { Frame } from "./frame.js";
import { expand, fieldOf, fields, fill, highlights, nameOf, panel, placeOf, valuePlace } from "./panel.js";

const byId = (id) => document.getElementById(id);
const root = byId("teach");
const words = root.dataset;

let page = null;
let steps = [];
let undone = []; // Earlier values of `steps`.
let seen = {};
let chosen = new URLSearchParams(location.search).get("parameter");
let aim = chosen && "value"; // While set, a click on a link points at it too.
let heldLabel = ""; // Pointed at before there was a value.
let position = history.state?.position ?? 0;
let farthest = position;
let queue = Promise.resolve();
let waiting = 0;

const frame = new Frame(byId("stage"), words.frame, {
  ready() {
    // With no scripts to fold them, a page's menus can fill several screens.
    if (valuePlace("name")) frame.reveal(valuePlace("name"));
    draw({ reveal: true });
  },
  wants: (isLink) => Boolean(fieldOf(chosen)) && (Boolean(aim) || !isLink),
  point: (gesture) => teach({ [aim ?? "value"]: gesture }),
  follow: (url) => go({ url }),
});

// One request at a time, so that each builds on the answer to the last.
function inTurn(work) {
  root.ariaBusy = ++waiting > 0;
  queue = queue
    .then(work)
    .then(() => (byId("failure").hidden = true), fail)
    .finally(() => (root.ariaBusy = --waiting > 0));
}

function fail(error) {
  Object.assign(byId("failure"), { textContent: error.message, hidden: false });
}

const here = () => ({ url: page.url, digest: page.digest });

function go(target, entry = "push") {
  inTurn(async () => {
    const ask = (more) => send("/teach/view", { ...target, ...more, steps });
    // The server may have forgotten the copy that the history names.
    const view = await ask().catch((error) => (target.digest ? ask({ digest: null }) : Promise.reject(error)));
    const moved = page && view.domain !== page.domain;
    if (moved && steps.length && !confirm(words.leave)) {
      byId("address").value = page.url;
      return record(entry === "pop" ? "push" : "replace");
    }
    if (moved) forgetSteps();
    const same = view.url === page?.url;
    if (page) aim = null;
    heldLabel = "";
    show(view);
    record(entry === "push" && !same ? "push" : "replace");
    byId("address").value = page.url;
    showFrame();
  });
}

function record(entry) {
  if (entry === "push") farthest = ++position;
  const query = new URLSearchParams({ url: page.url, ...(chosen && { parameter: chosen }) });
  history[`${entry}State`]({ position, digest: page.digest }, "", `/teach?${query}`);
  byId("back").disabled = position === 0;
  byId("forward").disabled = position >= farthest;
}

function showFrame() {
  frame.show(`/teach/frame?${new URLSearchParams({ ...here(), plain: byId("plain").checked })}`);
}

function show(view) {
  page = view;
  fill(view.panel, chosen);
  const count = new Set(steps.map((step) => step.parameter)).size;
  byId("unsaved").hidden = byId("save").disabled = !count;
  byId("unsaved").lastElementChild.textContent = count;
  byId("undo").disabled = !undone.length;
  draw();
  preview();
}

function draw({ reveal = false } = {}) {
  frame.highlight(highlights(chosen));
  const place = valuePlace(chosen);
  const hidden = reveal && place && !frame.reveal(place);
  const text = !fieldOf(chosen) ? words.choose : { value: words.point, label: words.pointLabel }[aim] ?? words.chosen;
  byId("hint").textContent = text.replace("%s", () => nameOf(chosen)) + (hidden ? ` ${words.elsewhere}` : "");
  byId("hint").classList.toggle("armed", Boolean(aim && fieldOf(chosen)));
}

// After a pause, so that walking down the list asks for nothing.
function preview() {
  const box = fieldOf(chosen)?.querySelector(".preview:not([data-asked])");
  setTimeout(async () => {
    if (!box?.checkVisibility() || "asked" in box.dataset) return;
    box.dataset.asked = "";
    try {
      box.innerHTML = await send("/teach/preview", { ...here(), parameter: chosen, steps });
      box.closest(".field").scrollIntoView({ block: "nearest" });
    } catch (error) {
      box.textContent = error.message;
    }
  }, 150);
}

function choose(key) {
  if (!page) return;
  [chosen, aim, heldLabel] = [key, key && "value", ""];
  expand(key);
  fieldOf(key)?.firstElementChild.focus();
  fieldOf(key)?.scrollIntoView({ block: "nearest" });
  record("replace");
  draw({ reveal: true });
  preview();
}

// `edit` gives the new steps. If the parameter's rule cannot be made from them, the old ones stay.
function change(key, edit, { refusable = true } = {}) {
  const { digest } = page;
  inTurn(async () => {
    // A click on the page that was being left means nothing on the next one.
    if (page.digest !== digest) return;
    const edited = edit();
    const view = await send("/teach/view", { ...here(), steps: edited });
    if (refusable && view.faults[key]) throw new Error(view.faults[key]);
    if (!steps.some((step) => step.parameter === key)) seen[key] = page.versions[key];
    undone.push(steps);
    steps = edited;
    if (key === chosen) [aim, heldLabel] = [null, ""];
    show(view);
  });
}

// The parameter's last step, if it was taken on this page: a second click corrects the first.
function stepHere(key, ...actions) {
  const last = steps.findLast((step) => step.parameter === key);
  return actions.includes(last?.action) && last.url === page.url && last.digest === page.digest ? last : null;
}

function teach(given) {
  const key = chosen;
  if ("label" in given && !stepHere(key, "teach") && !valuePlace(key)) {
    [heldLabel, aim] = [given.label, "value"];
    return draw();
  }
  const label = heldLabel;
  change(key, () => {
    // A category that was chosen just before is meant for this lesson, and the wider rules stay.
    const old = stepHere(key, "teach", "narrow");
    const [start, end] = valuePlace(key) ?? [];
    const lesson = { ...here(), parameter: key, value: { start, end }, ...old, action: "teach" };
    return [...steps.filter((step) => step !== old), { ...lesson, ...("value" in given && { label }), ...given }];
  });
}

function narrow(key, category) {
  if (stepHere(key, "teach")) return teach({ category });
  change(key, () => {
    const old = stepHere(key, "narrow");
    const kept = steps.filter((step) => step !== old);
    return [...kept, { action: "narrow", ...here(), parameter: key, category }];
  });
}

function forgetSteps() {
  [steps, undone, seen] = [[], [], {}];
}

async function save() {
  if (!steps.length) return;
  const answer = await send("/teach/save", { ...here(), steps, seen });
  if (!answer.question) {
    forgetSteps();
    toast(answer.message);
  } else if (confirm(answer.question)) {
    Object.assign(seen, answer.seen);
    return save();
  }
  show(await send("/teach/view", { ...here(), steps }));
}

async function undo() {
  if (!undone.length) return;
  const view = await send("/teach/view", { ...here(), steps: undone.at(-1) });
  steps = undone.pop();
  show(view);
}

const actions = {
  label() {
    aim = "label";
    draw();
  },
  pick(button) {
    const [start, end] = placeOf(button);
    teach({ value: { start, end } });
  },
  forget: (_, key) => change(key, () => [...steps, { action: "forget", ...here(), parameter: key }]),
  discard: (_, key) => change(key, () => steps.filter((step) => step.parameter !== key), { refusable: false }),
};

panel.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-open]");
  const key = target?.closest(".field")?.dataset.parameter;
  if (!key) return;
  event.preventDefault();
  if (target.dataset.open) go({ url: target.dataset.open });
  else if (target.dataset.act) actions[target.dataset.act](target, key);
  else choose(key === chosen && aim ? null : key);
});
panel.addEventListener("change", ({ target }) => target.matches("select") && narrow(chosen, target.value || null));
panel.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.type) teach({ [target.dataset.type]: target.value });
});
for (const type of ["mouseover", "focusin"]) {
  panel.addEventListener(type, ({ target }) => {
    const place = placeOf(target.closest(".candidate")) ?? undefined;
    frame.highlight(highlights(chosen, place));
    if (place) frame.reveal(place);
  });
}

byId("bar").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("address").blur();
  go({ url: byId("address").value });
});
byId("back").addEventListener("click", () => history.back());
byId("forward").addEventListener("click", () => history.forward());
byId("reload").addEventListener("click", () => go({ url: page?.url ?? byId("address").value, fresh: true }));
byId("plain").addEventListener("change", () => page && showFrame());
byId("save").addEventListener("click", () => inTurn(save));
byId("undo").addEventListener("click", () => inTurn(undo));
addEventListener("popstate", ({ state }) => {
  position = state?.position ?? 0;
  farthest = Math.max(farthest, position);
  go({ url: new URLSearchParams(location.search).get("url"), digest: state?.digest }, "pop");
});
addEventListener("beforeunload", (event) => steps.length && event.preventDefault());

function move(by) {
  const all = fields();
  const at = all.indexOf(fieldOf(chosen));
  if (all.length) choose(all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length).dataset.parameter);
}

onKey("j", () => move(1), words.next);
onKey("k", () => move(-1), words.previous);
onKey("ArrowDown", () => move(1));
onKey("ArrowUp", () => move(-1));
onKey("Escape", () => choose(null), words.release);
// Also while there is nothing to save, when the browser would offer to save the page.
onKey("ctrl+s", () => inTurn(save), byId("save").textContent);
for (const number of [1, 2, 3, 4, 5]) {
  const pick = () => fieldOf(chosen)?.querySelectorAll(".candidate")[number - 1]?.click();
  onKey(String(number), pick, number === 1 ? `${words.pick} (1–5)` : "");
}

go({ url: byId("address").value }, "replace");
