// What the screen's parts share: the open page, the unsaved steps, and the queue of requests.

import { send } from "/static/studio.js";

export const byId = (id) => document.getElementById(id);
export const root = byId("teach");
export const words = JSON.parse(root.dataset.words);

const chosen = new URLSearchParams(location.search).get("parameter");
export const state = {
  page: null,
  draft: null,
  chosen,
  aim: chosen && "value", // While set, a click on a link points at it too.
  heldLabel: "", // Pointed at before there was a value.
};

let queue = Promise.resolve();
let waiting = 0;

// One request at a time, so that each builds on the answer to the last.
export function inTurn(work) {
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

export const here = () => ({ url: state.page.url, digest: state.page.digest });
export const viewOf = (steps, of = state.page) => send("/teach/view", { url: of.url, digest: of.digest, groups: of.groups, steps });

// A click on the page that was being left means nothing on the next one.
export function onThisPage(work) {
  const { digest } = state.page;
  inTurn(() => state.page.digest === digest && work());
}
