// J and K move between the first links of a list's rows.
import { onKey } from "/static/studio.js";

const list = document.querySelector("[data-rows]");

function step(by) {
  const rows = [...list.querySelectorAll("tbody tr")];
  const now = rows.findIndex((row) => row.contains(document.activeElement));
  rows[Math.max(now + by, 0)]?.querySelector("a")?.focus();
}

if (list) {
  onKey("j", () => step(1), list.dataset.next);
  onKey("k", () => step(-1), list.dataset.previous);
}
