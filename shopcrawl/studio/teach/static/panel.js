// The list of parameters, which the server writes.

const panel = document.getElementById("panel");
const search = document.getElementById("search");
const placeOf = (element, name = "place") => JSON.parse(element?.dataset[name] ?? "null");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const fields = () => [...panel.querySelectorAll(".field")];

export const listed = () => fields().filter((field) => !field.hidden);
export const fieldOf = (key) => fields().find((field) => field.dataset.parameter === key);
export const valuePlace = (key) => placeOf(fieldOf(key)?.firstElementChild);
export const nameOf = (key) => fieldOf(key).querySelector(".name").firstChild.data;
export { panel, placeOf, search };

// Someone may be typing while the answer to an earlier click arrives.
export function fill(html, key, typed) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  const top = panel.parentElement.scrollTop;
  panel.innerHTML = html;
  expand(key);
  filter();
  for (const input of panel.querySelectorAll("[data-type]")) {
    input.value = typed[input.closest(".field").dataset.parameter]?.[input.dataset.type] ?? input.value;
  }
  panel.parentElement.scrollTop = top;
  const again = focused && focused.matches("select, input") && document.getElementById(focused.id);
  if (focused) (again || fieldOf(key)?.firstElementChild)?.focus({ preventScroll: true });
  again?.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
}

export function markUnsaved(keys) {
  for (const field of fields()) field.classList.toggle("unsaved", keys.has(field.dataset.parameter));
}

// By each word of the search, in a parameter's name or synonyms.
export function filter() {
  const words = folded(search.value).split(/\s+/);
  for (const field of fields()) field.hidden = !words.every((word) => folded(field.dataset.words).includes(word));
  document.getElementById("no-match").hidden = !fields().length || listed().length > 0;
}

export function expand(key) {
  for (const field of fields()) {
    const open = field.dataset.parameter === key;
    field.firstElementChild.ariaExpanded = open;
    field.querySelector(".details").hidden = !open;
  }
}

export function highlights(key, current = valuePlace(key)) {
  const places = (status) => [...panel.querySelectorAll(`.summary[data-status="${status}"]`)].map((each) => placeOf(each));
  const label = placeOf(fieldOf(key)?.firstElementChild, "labelPlace");
  const groups = { found: places("accepted"), doubtful: places("review"), label: [label], current: [current] };
  return Object.fromEntries(Object.entries(groups).map(([name, group]) => [name, group.filter(Boolean)]));
}
