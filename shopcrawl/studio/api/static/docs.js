// Sends a route's request as the signed-in user, and shows the answer.

import { send } from "/static/studio.js";

function address(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const path = form.dataset.path.replace(/\{(\w+)\}/g, (_, name) => {
    const value = query.get(name);
    query.delete(name);
    return encodeURIComponent(value);
  });
  return `${path}?${query}`;
}

for (const form of document.querySelectorAll("form[data-path]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [body, answer] = [form.querySelector("textarea"), form.querySelector(".answer")];
    try {
      const given = await send(address(form), body ? JSON.parse(body.value) : undefined, form.dataset.method);
      answer.textContent = JSON.stringify(given, null, 2);
    } catch (error) {
      answer.textContent = [error.status, error.message].filter(Boolean).join(": ");
    }
    answer.hidden = false;
  });
}
