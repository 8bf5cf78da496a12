import { send } from "/static/studio.js";

const POLL_MS = 1000;

async function watch(panel) {
  const [text, bar] = [panel.querySelector("[role=status]"), panel.querySelector("progress")];
  try {
    const state = await send(panel.dataset.progress);
    if (state === null) return location.reload();
    if (text.textContent !== state.text) text.textContent = state.text;
    if (state.share) bar.value = state.share;
  } catch (error) {
    text.textContent = error.message;
  }
  setTimeout(watch, POLL_MS, panel);
}

function selectLine(field) {
  const lines = field.value.split("\n");
  const number = Math.min(field.dataset.line, lines.length) - 1;
  const start = lines.slice(0, number).reduce((length, line) => length + line.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + lines[number].length);
  field.scrollTop = (field.scrollHeight * number) / lines.length - field.clientHeight / 2;
}

document.querySelectorAll("[data-progress]").forEach(watch);
document.querySelectorAll("textarea[data-line]").forEach(selectLine);
