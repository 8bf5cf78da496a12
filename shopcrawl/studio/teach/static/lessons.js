// Changes the unsaved steps, and saves them.

import { send, toast } from "/static/studio.js";
import { watchOutcome } from "./outcome.js";
import { fieldOf, nameOf, panel, valuePlace } from "./panel.js";
import { draw, show } from "./showing.js";
import { here, onThisPage, state, viewOf, words } from "./state.js";

// If the parameter's rule cannot be made from the new steps, the old ones stay.
export async function change(key, steps, { refusable = true, keepsTyped = false } = {}) {
  const sent = state.draft.typed[key];
  const view = await viewOf(steps);
  if (refusable && view.faults[key]) throw new Error(view.faults[key]);
  if (!state.draft.steps.some((step) => step.parameter === key)) state.draft.seen[key] = state.page.versions[key];
  state.draft.take(steps);
  if (!keepsTyped && state.draft.typed[key] === sent) delete state.draft.typed[key];
  if (key === state.chosen) [state.aim, state.heldLabel] = [null, ""];
  show(view);
}

const hasValue = (key) => Boolean(state.draft.last(key, state.page, "teach") || valuePlace(key));

// `given` has a value, a label or a category; what is typed in the parameter's fields goes with it.
function teach(key, given) {
  const parts = { ...state.draft.typed[key], ...given };
  // A category that was chosen just before is meant for this lesson, and the wider rules stay.
  const old = state.draft.last(key, state.page, "teach", "narrow");
  const [start, end] = valuePlace(key) ?? [];
  const lesson = { ...here(), parameter: key, value: { start, end }, ...old, action: "teach" };
  const label = "value" in parts && { label: key === state.chosen ? state.heldLabel : "" };
  return change(key, state.draft.replacing(old, { ...lesson, ...label, ...parts }));
}

export function point(given) {
  const key = state.chosen;
  if ("label" in given && !hasValue(key) && !state.draft.typed[key]?.value) {
    [state.heldLabel, state.aim] = [given.label, "value"];
    return draw();
  }
  onThisPage(() => teach(key, given));
}

// What was typed without Enter is taught too, or the reason why it cannot be is given.
export async function takeTyped(keys = Object.keys(state.draft.typed)) {
  for (const key of keys.filter((each) => state.draft.typed[each] && fieldOf(each))) {
    const { value } = state.draft.typed[key];
    try {
      if (value === undefined ? !hasValue(key) : !value.trim()) throw new Error(words.no_value);
      await teach(key, {});
    } catch (error) {
      throw Object.assign(error, { message: error.status ? error.message : `${nameOf(key)}: ${error.message}` });
    }
  }
}

export function narrow(key, category) {
  if (state.draft.last(key, state.page, "teach")) return teach(key, { category });
  const step = { action: "narrow", ...here(), parameter: key, category };
  return change(key, state.draft.replacing(state.draft.last(key, state.page, "narrow"), step), { keepsTyped: true });
}

export async function save() {
  await takeTyped().catch((error) => {
    throw Object.assign(error, { message: `${words.not_saved} ${error.message}` });
  });
  if (!state.draft.steps.length) return;
  const answer = await send("/teach/save", { ...here(), steps: state.draft.steps, seen: state.draft.seen });
  if (!answer.question) {
    const { typed } = state.draft; // While the answer was on its way.
    state.draft.clear();
    state.draft.typed = typed;
    toast(answer.message);
    if (answer.applying) watchOutcome(state.page.domain);
  } else if (confirm(answer.question)) {
    Object.assign(state.draft.seen, answer.seen);
    return save();
  }
  show(await viewOf(state.draft.steps));
  if (answer.applying) panel.parentElement.scrollTop = 0;
}

export async function travel(from, to) {
  if (!state.draft?.[from].length) return;
  const view = await viewOf(state.draft[from].at(-1));
  state.draft.travel(state.draft[from], state.draft[to]);
  show(view);
}
