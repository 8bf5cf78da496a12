// Shows the state in the panel, the embedded page and the hint above it.

import { send } from "/static/studio.js";
import { Frame } from "./frame.js";
import { fieldOf, fill, highlights, markUnsaved, nameOf, valuePlace } from "./panel.js";
import { byId, here, state, words } from "./state.js";

export const frame = new Frame(byId("stage"), words.frame);

export function showProduct() {
  // With no scripts to fold them, a page's menus can fill several screens.
  if (valuePlace("name")) frame.reveal(valuePlace("name"));
  draw({ reveal: true });
}

export function showFrame() {
  frame.show(`/teach/frame?${new URLSearchParams({ ...here(), plain: byId("plain").checked })}`);
}

export function show(view) {
  state.page = view;
  fill(view.panel, state.chosen, state.draft.typed);
  byId("add")?.removeAttribute("disabled");
  showUnsaved();
  draw();
  preview();
}

export function showUnsaved() {
  const count = state.draft.parameters.size;
  byId("unsaved").hidden = byId("save").disabled = !count;
  byId("unsaved").lastElementChild.textContent = count;
  [byId("undo").disabled, byId("redo").disabled] = [!state.draft.undone.length, !state.draft.redone.length];
  markUnsaved(state.draft.parameters);
  state.draft.keep(state.page.url);
}

export function draw({ reveal = false } = {}) {
  frame.highlight(highlights(state.chosen));
  const place = valuePlace(state.chosen);
  const hidden = reveal && place && !frame.reveal(place);
  const text = !fieldOf(state.chosen) ? words.choose : { value: state.chosen === "image" ? words.point_picture : words.point, label: words.point_label }[state.aim] ?? words.chosen;
  byId("hint").textContent = text.replace("%s", () => nameOf(state.chosen)) + (hidden ? ` ${words.elsewhere}` : "");
  byId("hint").classList.toggle("armed", Boolean(state.aim && fieldOf(state.chosen)));
}

// After a pause, so that walking down the list asks for nothing.
export function preview() {
  const box = fieldOf(state.chosen)?.querySelector(".preview:not([data-asked])");
  setTimeout(async () => {
    if (!box?.checkVisibility() || "asked" in box.dataset) return;
    box.dataset.asked = "";
    try {
      box.innerHTML = await send("/teach/preview", { ...here(), parameter: state.chosen, steps: state.draft.steps });
      const reach = box.querySelector("template")?.content;
      if (reach) box.closest(".field").querySelector(".summary .reach")?.replaceWith(reach);
      if (byId("outcome").hidden) box.closest(".field").scrollIntoView({ block: "nearest" });
    } catch (error) {
      box.textContent = error.message;
    }
  }, 150);
}
