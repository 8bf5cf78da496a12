// Goes from page to page: the address bar, and the browser's history.

import { send, toast } from "/static/studio.js";
import { Draft } from "./draft.js";
import { takeTyped } from "./lessons.js";
import { closeOutcome } from "./outcome.js";
import { show, showFrame } from "./showing.js";
import { byId, inTurn, root, state, viewOf, words } from "./state.js";

let position = history.state?.position ?? 0;
let farthest = position;

export function go(target, entry = "push", key = null) {
  const stay = () => {
    byId("address").value = state.page.url;
    record(entry === "pop" ? "push" : "replace");
  };
  inTurn(async () => {
    if (state.page) await takeTyped().catch((error) => (stay(), Promise.reject(error)));
    const ask = (more) => send("/teach/view", { ...target, ...more, steps: state.draft?.steps });
    // The server may have forgotten the copy that the history names.
    let view = await ask().catch((error) => (target.digest ? ask({ digest: null }) : Promise.reject(error)));
    if (view.domain !== state.page?.domain) {
      if (state.draft?.steps.length && !confirm(words.leave)) return stay();
      view = await changeSite(view);
    }
    const same = view.url === state.page?.url;
    if (state.page) state.aim = null;
    [state.chosen, state.heldLabel] = [key ?? state.chosen, ""];
    show(view);
    record(entry === "push" && !same ? "push" : "replace");
    byId("address").value = state.page.url;
    showFrame();
  });
}

// Takes up the work that this tab has left unsaved on the site.
async function changeSite(view) {
  const found = new Draft(root.dataset.user, view.domain, view.url);
  if (found.steps.length) view = await viewOf(found.steps, view);
  if (found.parameters.size) toast(words.restored);
  if (state.draft) closeOutcome();
  state.draft?.clear();
  state.draft = found;
  return view;
}

export function record(entry) {
  if (entry === "push") farthest = ++position;
  const query = new URLSearchParams({ url: state.page.url, ...(state.chosen && { parameter: state.chosen }) });
  history[`${entry}State`]({ ...history.state, position, digest: state.page.digest, groups: state.page.groups }, "", `/teach?${query}`);
  byId("back").disabled = position === 0;
  byId("forward").disabled = position >= farthest;
}

byId("bar").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("address").blur();
  go({ url: byId("address").value });
});
byId("back").addEventListener("click", () => history.back());
byId("forward").addEventListener("click", () => history.forward());
byId("reload").addEventListener("click", () => go({ url: state.page?.url ?? byId("address").value, fresh: true }));
addEventListener("popstate", ({ state: entry }) => {
  position = entry?.position ?? 0;
  farthest = Math.max(farthest, position);
  go({ url: new URLSearchParams(location.search).get("url"), digest: entry?.digest }, "pop");
});
