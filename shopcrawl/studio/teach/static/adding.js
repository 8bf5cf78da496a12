// The dialog in which a manager adds a parameter to the catalog.

import { send, toast } from "/static/studio.js";

const dialog = document.getElementById("adding");
const form = dialog?.querySelector("form");
const failure = dialog?.querySelector(".notice");
let added;

// `categories` are pairs of a key and a name. `then` gets the new parameter's key.
export function askForParameter(name, categories, then) {
  form.reset();
  form.elements.name.value = name;
  form.elements.category.replaceChildren(...categories.map(([key, text]) => new Option(text, key)));
  [added, failure.hidden] = [then, true];
  dialog.showModal();
}

dialog?.querySelector("[data-close]").addEventListener("click", () => dialog.close());
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.submitter.disabled = true;
  try {
    const { key, message } = await send("/teach/parameter", new FormData(form));
    dialog.close();
    toast(message);
    added(key);
  } catch (error) {
    Object.assign(failure, { textContent: error.message, hidden: false });
  }
  event.submitter.disabled = false;
});
