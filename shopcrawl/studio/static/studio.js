// What every screen shares: requests, keys and messages. Import it as "/static/studio.js".

import { keepWorkAcrossLanguages } from "./language.js";
import { keepFormsValid, shareToken, tokenIn } from "./session.js";
import { uncoverMarked } from "./uncover.js";

let token = tokenIn(document);
const bindings = new Map();
let prefix = "";

// GETs, or POSTs `body` as JSON or FormData. Gives JSON or text, and throws an Error whose message can be shown.
export async function send(url, body, method = body === undefined ? "GET" : "POST") {
  const headers = {};
  if (body !== undefined && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const ask = () => reach(url, { method, headers: { ...headers, "X-CSRF-Token": token }, body });
  let reply = await ask();
  if (reply.status === 403 && (await renewToken())) reply = await ask();
  const answer = await (reply.headers.get("Content-Type")?.includes("json") ? reply.json() : reply.text());
  if (!reply.ok) throw Object.assign(new Error(answer.detail ?? reply.statusText), { status: reply.status });
  return answer;
}

function reach(url, options) {
  return fetch(url, options).catch(() => {
    throw new Error(document.body.dataset.offline);
  });
}

// The token belongs to the session, and the user may have signed in again in another tab. Says whether it has changed.
async function renewToken() {
  const old = token;
  token = tokenIn(new DOMParser().parseFromString(await (await reach("/account")).text(), "text/html"));
  shareToken(token);
  return token !== old;
}

// The tone is good, warn or bad.
export function toast(text, tone = "good") {
  const note = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), tone === "good" ? 3000 : 9000);
}

// A key is "a", "1", "ArrowDown", "ctrl+s" or a sequence, "g s". One with a description is listed under "?".
// An element with data-key is clicked by that key, or focused if it is a field.
export function onKey(key, action, description = "") {
  bindings.set(key, { action, description });
}

function keyed() {
  const found = new Map();
  for (const element of document.querySelectorAll("[data-key]")) {
    if (element.disabled || !element.checkVisibility() || found.has(element.dataset.key)) continue;
    const description = element.ariaLabel ?? (element.labels?.[0] ?? element).textContent.trim();
    found.set(element.dataset.key, { action: () => (isField(element) ? element.focus() : element.click()), description });
  }
  return new Map([...found, ...bindings]);
}

function isField(element) {
  return element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=submit])");
}

function keyName(event) {
  // The top row of a Czech keyboard gives letters unless Shift is held.
  const key = /^Digit/.test(event.code) && /^[\p{L}+]$/u.test(event.key) ? event.code.at(-1) : event.key;
  return (event.ctrlKey || event.metaKey ? "ctrl+" : "") + key;
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.key === "Shift" || document.querySelector("dialog:modal")) return;
  const name = prefix + keyName(event);
  prefix = "";
  if (isField(event.target) && !name.startsWith("ctrl+")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // In a text these undo and redo the typing.
  if (isField(event.target) && !event.target.matches("select") && /^ctrl\+[yz]$/i.test(name)) return;
  if (["Enter", " "].includes(name) && event.target.matches("a, button, summary, input")) return;
  const keys = keyed();
  if (keys.has(name)) {
    event.preventDefault();
    keys.get(name).action(event);
  } else if ([...keys.keys()].some((key) => key.startsWith(`${name} `))) {
    prefix = `${name} `;
  }
});

function showKeys() {
  const dialog = document.getElementById("keys");
  const make = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };
  const rows = [...keyed()].filter(([, { description }]) => description);
  const cells = ([key, { description }]) => [make("dt", ...key.split(" ").map((part) => make("kbd", part))), make("dd", description)];
  dialog.querySelector("dl").replaceChildren(...rows.flatMap(cells));
  dialog.showModal();
}

onKey("?", showKeys);
document.getElementById("show-keys")?.addEventListener("click", showKeys);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
document.addEventListener("change", ({ target }) => target.matches("[data-submit]") && target.form.requestSubmit());
document.addEventListener("focusin", ({ target }) => target.matches("[data-select]") && target.select());
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]") && history.length > 1) {
    event.preventDefault();
    history.back();
  }
});

// Leaving a form with data-guard asks first once it has been typed in, or when it is "unsaved" from the start.
let unsaved = document.querySelector('form[data-guard="unsaved"]') !== null;
document.addEventListener("input", ({ target }) => (unsaved ||= Boolean(target.form?.matches("[data-guard]"))));
document.addEventListener("submit", (event) => (unsaved &&= event.defaultPrevented));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
keepFormsValid(() => toast(document.body.dataset.signedOut, "bad"));
keepWorkAcrossLanguages(() => (unsaved = false));
document.querySelectorAll("iframe[name=source]").forEach(uncoverMarked);
