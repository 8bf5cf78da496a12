// Follows saved rules on their way through the stored pages, and shows what they did.

import { send } from "/static/studio.js";

const box = document.getElementById("outcome");
let watching = 0;

// The history remembers it, so that it is still there in the other language.
const remember = (outcome) => history.replaceState({ ...history.state, outcome }, "");

export async function watchOutcome(domain) {
  const turn = ++watching;
  remember(domain);
  box.ariaBusy = true;
  while (turn === watching) {
    const answer = await send(`/teach/outcome?${new URLSearchParams({ domain })}`).catch((error) => ({ error }));
    if (turn !== watching) return;
    if (answer.error) box.textContent = answer.error.message;
    else box.innerHTML = answer.html;
    [box.hidden, box.ariaBusy] = [answer.html === "", !answer.ended];
    if (answer.ended) return;
    await new Promise((resolve) => setTimeout(resolve, answer.error ? 5000 : 700));
  }
}

export function closeOutcome() {
  watching++;
  box.hidden = true;
  remember(null);
}

box.addEventListener("click", ({ target }) => target.matches("[data-close]") && closeOutcome());
