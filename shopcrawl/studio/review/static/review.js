// Moves through the queue without loading the page again. Decisions are plain forms.
import { onKey } from "/static/studio.js";

const words = document.querySelector(".desk").dataset;
const rows = [...document.querySelectorAll("#queue li")];
const boxes = rows.map((row) => row.querySelector("input"));
const frame = document.querySelector(".source iframe");
const [all, marked, plain, state] = ["all", "marked", "plain", "source-state"].map((id) => document.getElementById(id));
let current = rows.find((row) => row.ariaCurrent);
let source = frame.src;
let isSent = false;

const panelOf = (row) => document.getElementById(`item-${row.dataset.item}`);

function open(row) {
  if (!row) return;
  // Or Enter would press a button of the item that has just been left.
  document.activeElement.blur();
  [current.ariaCurrent, panelOf(current).hidden] = [null, true];
  current = row;
  [current.ariaCurrent, panelOf(current).hidden] = ["true", false];
  current.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", current.querySelector("a").href);
  showChosen();
}

function showChosen() {
  const link = (within) => panelOf(current).querySelector(`${within} a[target=source]`);
  showSource((link(".option:has(:checked)") ?? link(""))?.href ?? "");
}

// The frame is emptied first, so that no item stands beside another's source.
function showSource(address) {
  source = address;
  const wanted = address ? address.replace("#", plain.checked ? "&plain=1#" : "#") : "about:blank";
  if (wanted === frame.contentWindow.location.href) return;
  frame.contentDocument.body?.replaceChildren();
  frame.contentWindow.location.replace(wanted);
}

function loaded() {
  const inside = frame.contentDocument;
  const isUnmarked = Boolean(source) && !inside?.getElementById("shopcrawl-value");
  state.textContent = state.dataset[isUnmarked ? "unmarked" : source ? "marked" : "none"];
  state.classList.toggle("unmarked", isUnmarked);
  // The keys go on working after a click into the page.
  inside?.addEventListener("keydown", passOn);
}

function passOn(event) {
  if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

function countMarked() {
  const count = boxes.filter((box) => box.checked).length;
  const most = boxes.filter((box) => !box.disabled).length;
  marked.textContent = `${marked.dataset.words} ${count}`;
  [all.checked, all.indeterminate] = [count > 0 && count === most, count > 0 && count < most];
  for (const button of document.querySelectorAll(".bulk button")) button.disabled = !count;
}

const step = (by) => open(rows[rows.indexOf(current) + by]);
onKey("j", () => step(1), words.next);
onKey("k", () => step(-1), words.previous);
onKey("x", () => (boxes[rows.indexOf(current)].click(), step(1)), words.mark);

// A key that is held down must not decide on items that nobody has seen.
addEventListener("keydown", (event) => {
  if (event.repeat && /^[ar]$/i.test(event.key) && !event.target.matches("input[name=text]")) event.preventDefault();
}, true);

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isSent) event.preventDefault();
  isSent = true;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("click", (event) => {
  const link = event.target.closest("#queue li a, a[target=source]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.target) showSource(link.href);
  else open(link.closest("li"));
});

document.addEventListener("change", ({ target }) => {
  if (target === all) for (const box of boxes) box.checked = all.checked && !box.disabled;
  if (target.name === "option") showChosen();
  if (target === plain) {
    sessionStorage.plainSource = plain.checked ? "1" : "";
    showSource(source);
  }
  countMarked();
});

frame.addEventListener("load", loaded);
if (frame.contentDocument?.readyState === "complete" && (!source || frame.contentDocument.URL !== "about:blank")) loaded();
plain.checked = Boolean(sessionStorage.plainSource);
if (plain.checked) showSource(source);
current.scrollIntoView({ block: "nearest" });
countMarked();
