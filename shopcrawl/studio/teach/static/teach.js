// Holds the unsaved steps, and ties the panel, the address bar and the embedded page together.

import { onKey, send, toast } from "/static/studio.js";
import { uncover } from "/static/uncover.js";
import { askForParameter } from "./adding.js";
import { Draft } from "./draft.js";
import { Frame } from "./frame.js";
import { closeOutcome, watchOutcome } from "./outcome.js";
import { expand, fieldOf, fill, filter, highlights, listed, markUnsaved, nameOf, panel, placeOf, search, valuePlace } from "./panel.js";

const byId = (id) => document.getElementById(id);
const root = byId("teach");
const words = JSON.parse(root.dataset.words);

let page = null;
let draft = null;
let chosen = new URLSearchParams(location.search).get("parameter");
let aim = chosen && "value"; // While set, a click on a link points at it too.
let heldLabel = ""; // Pointed at before there was a value.
let position = history.state?.position ?? 0;
let farthest = position;
let queue = Promise.resolve();
let waiting = 0;
let comesBack = false; // The screen is being left only to be loaded again.

const frame = new Frame(byId("stage"), words.frame, {
  ready() {
    uncover(byId("stage").firstElementChild, { settled: showProduct, wantsLabel: () => aim === "label" });
    showProduct();
  },
  wants: (isLink) => Boolean(fieldOf(chosen)) && (Boolean(aim) || !isLink),
  point: (gesture) => point({ [aim ?? "value"]: gesture }),
  follow: (url) => go({ url }),
});

function showProduct() {
  // With no scripts to fold them, a page's menus can fill several screens.
  if (valuePlace("name")) frame.reveal(valuePlace("name"));
  draw({ reveal: true });
}

// One request at a time, so that each builds on the answer to the last.
function inTurn(work) {
  root.ariaBusy = ++waiting > 0;
  queue = queue
    .then(work)
    .then(() => (byId("failure").hidden = true), fail)
    .finally(() => (root.ariaBusy = --waiting > 0));
}

function fail(error) {
  [byId("failure").firstChild.textContent, byId("failure").hidden] = [error.message, false];
  byId("sign-in").hidden = error.status !== 401;
  byId("sign-in").search = new URLSearchParams({ next: location.pathname + location.search });
}

const here = () => ({ url: page.url, digest: page.digest });
const viewOf = (steps, of = page) => send("/teach/view", { url: of.url, digest: of.digest, groups: of.groups, steps });

function go(target, entry = "push", key = null) {
  const stay = () => {
    byId("address").value = page.url;
    record(entry === "pop" ? "push" : "replace");
  };
  inTurn(async () => {
    if (page) await takeTyped().catch((error) => (stay(), Promise.reject(error)));
    const ask = (more) => send("/teach/view", { ...target, ...more, steps: draft?.steps });
    // The server may have forgotten the copy that the history names.
    let view = await ask().catch((error) => (target.digest ? ask({ digest: null }) : Promise.reject(error)));
    if (view.domain !== page?.domain) {
      if (draft?.steps.length && !confirm(words.leave)) return stay();
      view = await changeSite(view);
    }
    const same = view.url === page?.url;
    if (page) aim = null;
    [chosen, heldLabel] = [key ?? chosen, ""];
    show(view);
    record(entry === "push" && !same ? "push" : "replace");
    byId("address").value = page.url;
    showFrame();
  });
}

// Takes up the work that this tab has left unsaved on the site.
async function changeSite(view) {
  const found = new Draft(root.dataset.user, view.domain, view.url);
  if (found.steps.length) view = await viewOf(found.steps, view);
  if (found.parameters.size) toast(words.restored);
  if (draft) closeOutcome();
  draft?.clear();
  draft = found;
  return view;
}

function record(entry) {
  if (entry === "push") farthest = ++position;
  const query = new URLSearchParams({ url: page.url, ...(chosen && { parameter: chosen }) });
  history[`${entry}State`]({ ...history.state, position, digest: page.digest, groups: page.groups }, "", `/teach?${query}`);
  byId("back").disabled = position === 0;
  byId("forward").disabled = position >= farthest;
}

function showFrame() {
  frame.show(`/teach/frame?${new URLSearchParams({ ...here(), plain: byId("plain").checked })}`);
}

function show(view) {
  page = view;
  fill(view.panel, chosen, draft.typed);
  byId("add")?.removeAttribute("disabled");
  showUnsaved();
  draw();
  preview();
}

function showUnsaved() {
  const count = draft.parameters.size;
  byId("unsaved").hidden = byId("save").disabled = !count;
  byId("unsaved").lastElementChild.textContent = count;
  [byId("undo").disabled, byId("redo").disabled] = [!draft.undone.length, !draft.redone.length];
  markUnsaved(draft.parameters);
  draft.keep(page.url);
}

function draw({ reveal = false } = {}) {
  frame.highlight(highlights(chosen));
  const place = valuePlace(chosen);
  const hidden = reveal && place && !frame.reveal(place);
  const text = !fieldOf(chosen) ? words.choose : { value: chosen === "image" ? words.point_picture : words.point, label: words.point_label }[aim] ?? words.chosen;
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
      box.innerHTML = await send("/teach/preview", { ...here(), parameter: chosen, steps: draft.steps });
      const reach = box.querySelector("template")?.content;
      if (reach) box.closest(".field").querySelector(".summary .reach")?.replaceWith(reach);
      if (byId("outcome").hidden) box.closest(".field").scrollIntoView({ block: "nearest" });
    } catch (error) {
      box.textContent = error.message;
    }
  }, 150);
}

function choose(key) {
  if (!page) return;
  const left = chosen;
  if (left !== key && draft.typed[left]) onThisPage(() => takeTyped([left]));
  [chosen, aim, heldLabel] = [key, key && "value", ""];
  expand(key);
  fieldOf(key)?.firstElementChild.focus();
  fieldOf(key)?.scrollIntoView({ block: "nearest" });
  record("replace");
  draw({ reveal: true });
  preview();
}

// A click on the page that was being left means nothing on the next one.
function onThisPage(work) {
  const { digest } = page;
  inTurn(() => page.digest === digest && work());
}

// If the parameter's rule cannot be made from the new steps, the old ones stay.
async function change(key, steps, { refusable = true, keepsTyped = false } = {}) {
  const sent = draft.typed[key];
  const view = await viewOf(steps);
  if (refusable && view.faults[key]) throw new Error(view.faults[key]);
  if (!draft.steps.some((step) => step.parameter === key)) draft.seen[key] = page.versions[key];
  draft.take(steps);
  if (!keepsTyped && draft.typed[key] === sent) delete draft.typed[key];
  if (key === chosen) [aim, heldLabel] = [null, ""];
  show(view);
}

const hasValue = (key) => Boolean(draft.last(key, page, "teach") || valuePlace(key));

// `given` has a value, a label or a category; what is typed in the parameter's fields goes with it.
function teach(key, given) {
  const parts = { ...draft.typed[key], ...given };
  // A category that was chosen just before is meant for this lesson, and the wider rules stay.
  const old = draft.last(key, page, "teach", "narrow");
  const [start, end] = valuePlace(key) ?? [];
  const lesson = { ...here(), parameter: key, value: { start, end }, ...old, action: "teach" };
  const label = "value" in parts && { label: key === chosen ? heldLabel : "" };
  return change(key, draft.replacing(old, { ...lesson, ...label, ...parts }));
}

function point(given) {
  const key = chosen;
  if ("label" in given && !hasValue(key) && !draft.typed[key]?.value) {
    [heldLabel, aim] = [given.label, "value"];
    return draw();
  }
  onThisPage(() => teach(key, given));
}

// What was typed without Enter is taught too, or the reason why it cannot be is given.
async function takeTyped(keys = Object.keys(draft.typed)) {
  for (const key of keys.filter((each) => draft.typed[each] && fieldOf(each))) {
    const { value } = draft.typed[key];
    try {
      if (value === undefined ? !hasValue(key) : !value.trim()) throw new Error(words.no_value);
      await teach(key, {});
    } catch (error) {
      throw Object.assign(error, { message: error.status ? error.message : `${nameOf(key)}: ${error.message}` });
    }
  }
}

function narrow(key, category) {
  if (draft.last(key, page, "teach")) return teach(key, { category });
  const step = { action: "narrow", ...here(), parameter: key, category };
  return change(key, draft.replacing(draft.last(key, page, "narrow"), step), { keepsTyped: true });
}

async function save() {
  await takeTyped().catch((error) => {
    throw Object.assign(error, { message: `${words.not_saved} ${error.message}` });
  });
  if (!draft.steps.length) return;
  const answer = await send("/teach/save", { ...here(), steps: draft.steps, seen: draft.seen });
  if (!answer.question) {
    const { typed } = draft; // While the answer was on its way.
    draft.clear();
    draft.typed = typed;
    toast(answer.message);
    if (answer.applying) watchOutcome(page.domain);
  } else if (confirm(answer.question)) {
    Object.assign(draft.seen, answer.seen);
    return save();
  }
  show(await viewOf(draft.steps));
  if (answer.applying) panel.parentElement.scrollTop = 0;
}

async function travel(from, to) {
  if (!draft?.[from].length) return;
  const view = await viewOf(draft[from].at(-1));
  draft.travel(draft[from], draft[to]);
  show(view);
}

const actions = {
  label() {
    aim = "label";
    draw();
  },
  pick(button) {
    const [start, end] = placeOf(button);
    point({ value: { start, end } });
  },
  // A row of the preview names its own page.
  absent({ dataset: { url = page.url, digest = page.digest } }, key) {
    const step = { action: "absent", url, digest, parameter: key };
    onThisPage(() => change(key, draft.replacing(draft.last(key, step, "teach"), step), { keepsTyped: url !== page.url }));
  },
  forget: (_, key) => onThisPage(() => change(key, [...draft.steps, { action: "forget", ...here(), parameter: key }])),
  discard: (_, key) => onThisPage(() => change(key, draft.steps.filter((step) => step.parameter !== key), { refusable: false })),
};

panel.parentElement.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-open]");
  const key = target?.closest("[data-parameter]")?.dataset.parameter;
  if (!key) return;
  event.preventDefault();
  if (target.dataset.open) go({ url: target.dataset.open }, "push", key);
  else if (target.dataset.act) actions[target.dataset.act](target, key);
  else choose(key === chosen && aim ? null : key);
});
panel.addEventListener("change", ({ target }) => {
  const [key, category] = [chosen, target.value || null];
  if (target.matches("select")) onThisPage(() => narrow(key, category));
});
panel.addEventListener("input", ({ target }) => {
  if (!target.dataset.type) return;
  draft.type(chosen, target.dataset.type, target.value === target.defaultValue ? undefined : target.value);
  showUnsaved();
});
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.type) return;
  event.preventDefault();
  // Out of the field, where the keys for the next parameter would be typed.
  fieldOf(chosen).firstElementChild.focus();
  point({ [event.target.dataset.type]: event.target.value });
});
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (!["Enter", "ArrowDown"].includes(event.key) || !listed().length) return;
  event.preventDefault();
  choose(listed()[0].dataset.parameter);
});
byId("add")?.addEventListener("click", () =>
  askForParameter(search.value.trim(), page.categories, (key) =>
    inTurn(async () => {
      search.value = "";
      show(await viewOf(draft.steps));
      choose(key);
    }),
  ),
);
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
byId("undo").addEventListener("click", () => inTurn(() => travel("undone", "redone")));
byId("redo").addEventListener("click", () => inTurn(() => travel("redone", "undone")));
byId("sign-in").addEventListener("click", () => (comesBack = true));
addEventListener("languagechosen", () => (comesBack = true));
addEventListener("popstate", ({ state }) => {
  position = state?.position ?? 0;
  farthest = Math.max(farthest, position);
  go({ url: new URLSearchParams(location.search).get("url"), digest: state?.digest }, "pop");
});
addEventListener("beforeunload", (event) => draft?.parameters.size && !comesBack && event.preventDefault());

function move(by) {
  const all = listed();
  const at = all.indexOf(fieldOf(chosen));
  if (all.length) choose(all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length).dataset.parameter);
}

onKey("j", () => move(1), words.next);
onKey("k", () => move(-1), words.previous);
onKey("ArrowDown", () => move(1));
onKey("ArrowUp", () => move(-1));
onKey("Escape", () => choose(null), words.release);
// Also while there is nothing to save, when the browser would offer to save the page.
onKey("ctrl+s", () => page && inTurn(save), byId("save").textContent);
onKey("ctrl+Z", () => byId("redo").click());
for (const number of [1, 2, 3, 4, 5]) {
  const pick = () => fieldOf(chosen)?.querySelectorAll(".candidate")[number - 1]?.click();
  onKey(String(number), pick, number === 1 ? `${words.pick} (1–5)` : "");
}

if (history.state?.outcome) watchOutcome(history.state.outcome);
go({ url: byId("address").value, digest: history.state?.digest, groups: history.state?.groups }, "replace");
