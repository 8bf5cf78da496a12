// Ties clicks and keys in the panel and in the embedded page to what they do.

import { onKey } from "/static/studio.js";
import { uncover } from "/static/uncover.js";
import { askForParameter } from "./adding.js";
import { go, record } from "./address.js";
import { change, narrow, point, save, takeTyped, travel } from "./lessons.js";
import { watchOutcome } from "./outcome.js";
import { expand, fieldOf, filter, highlights, listed, panel, placeOf, search } from "./panel.js";
import { draw, frame, preview, show, showFrame, showProduct, showUnsaved } from "./showing.js";
import { byId, here, inTurn, onThisPage, state, viewOf, words } from "./state.js";

let comesBack = false; // The screen is being left only to be loaded again.

frame.listener = {
  ready() {
    uncover(byId("stage").firstElementChild, { settled: showProduct, wantsLabel: () => state.aim === "label" });
    showProduct();
  },
  wants: (isLink) => Boolean(fieldOf(state.chosen)) && (Boolean(state.aim) || !isLink),
  point: (gesture) => point({ [state.aim ?? "value"]: gesture }),
  follow: (url) => go({ url }),
};

function choose(key) {
  if (!state.page) return;
  const left = state.chosen;
  if (left !== key && state.draft.typed[left]) onThisPage(() => takeTyped([left]));
  [state.chosen, state.aim, state.heldLabel] = [key, key && "value", ""];
  expand(key);
  fieldOf(key)?.firstElementChild.focus();
  fieldOf(key)?.scrollIntoView({ block: "nearest" });
  record("replace");
  draw({ reveal: true });
  preview();
}

const actions = {
  label() {
    state.aim = "label";
    draw();
  },
  pick(button) {
    const [start, end] = placeOf(button);
    point({ value: { start, end } });
  },
  // A row of the preview names its own page.
  absent({ dataset: { url = state.page.url, digest = state.page.digest } }, key) {
    const step = { action: "absent", url, digest, parameter: key };
    onThisPage(() => change(key, state.draft.replacing(state.draft.last(key, step, "teach"), step), { keepsTyped: url !== state.page.url }));
  },
  forget: (_, key) => onThisPage(() => change(key, [...state.draft.steps, { action: "forget", ...here(), parameter: key }])),
  discard: (_, key) => onThisPage(() => change(key, state.draft.steps.filter((step) => step.parameter !== key), { refusable: false })),
};

panel.parentElement.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-open]");
  const key = target?.closest("[data-parameter]")?.dataset.parameter;
  if (!key) return;
  event.preventDefault();
  if (target.dataset.open) go({ url: target.dataset.open }, "push", key);
  else if (target.dataset.act) actions[target.dataset.act](target, key);
  else choose(key === state.chosen && state.aim ? null : key);
});
panel.addEventListener("change", ({ target }) => {
  const [key, category] = [state.chosen, target.value || null];
  if (target.matches("select")) onThisPage(() => narrow(key, category));
});
panel.addEventListener("input", ({ target }) => {
  if (!target.dataset.type) return;
  state.draft.type(state.chosen, target.dataset.type, target.value === target.defaultValue ? undefined : target.value);
  showUnsaved();
});
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.type) return;
  event.preventDefault();
  // Out of the field, where the keys for the next parameter would be typed.
  fieldOf(state.chosen).firstElementChild.focus();
  point({ [event.target.dataset.type]: event.target.value });
});
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (!["Enter", "ArrowDown"].includes(event.key) || !listed().length) return;
  event.preventDefault();
  choose(listed()[0].dataset.parameter);
});
byId("add")?.addEventListener("click", () =>
  askForParameter(search.value.trim(), state.page.categories, (key) =>
    inTurn(async () => {
      search.value = "";
      show(await viewOf(state.draft.steps));
      choose(key);
    }),
  ),
);
for (const type of ["mouseover", "focusin"]) {
  panel.addEventListener(type, ({ target }) => {
    const place = placeOf(target.closest(".candidate")) ?? undefined;
    frame.highlight(highlights(state.chosen, place));
    if (place) frame.reveal(place);
  });
}

byId("plain").addEventListener("change", () => state.page && showFrame());
byId("save").addEventListener("click", () => inTurn(save));
byId("undo").addEventListener("click", () => inTurn(() => travel("undone", "redone")));
byId("redo").addEventListener("click", () => inTurn(() => travel("redone", "undone")));
byId("sign-in").addEventListener("click", () => (comesBack = true));
addEventListener("languagechosen", () => (comesBack = true));
addEventListener("beforeunload", (event) => state.draft?.parameters.size && !comesBack && event.preventDefault());

function move(by) {
  const all = listed();
  const at = all.indexOf(fieldOf(state.chosen));
  if (all.length) choose(all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length).dataset.parameter);
}

onKey("j", () => move(1), words.next);
onKey("k", () => move(-1), words.previous);
onKey("ArrowDown", () => move(1));
onKey("ArrowUp", () => move(-1));
onKey("Escape", () => choose(null), words.release);
// Also while there is nothing to save, when the browser would offer to save the page.
onKey("ctrl+s", () => state.page && inTurn(save), byId("save").textContent);
onKey("ctrl+Z", () => byId("redo").click());
for (const number of [1, 2, 3, 4, 5]) {
  const pick = () => fieldOf(state.chosen)?.querySelectorAll(".candidate")[number - 1]?.click();
  onKey(String(number), pick, number === 1 ? `${words.pick} (1–5)` : "");
}

if (history.state?.outcome) watchOutcome(history.state.outcome);
go({ url: byId("address").value, digest: history.state?.digest, groups: history.state?.groups }, "replace");
