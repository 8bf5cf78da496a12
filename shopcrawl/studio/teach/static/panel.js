// The list of parameters, which the server writes.

const panel = document.getElementById("panel");
const placeOf = (element, name = "place") => JSON.parse(element?.dataset[name] ?? "null");

export const fields = () => [...panel.querySelectorAll(".field")];
export const fieldOf = (key) => fields().find((field) => field.dataset.parameter === key);
export const valuePlace = (key) => placeOf(fieldOf(key)?.firstElementChild);
export const nameOf = (key) => fieldOf(key).querySelector(".name").firstChild.data;
export { panel, placeOf };

export function fill(html, key) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  const top = panel.scrollTop;
  panel.innerHTML = html;
  expand(key);
  panel.scrollTop = top;
  // Not back into a text field, where the keys for the next parameter would be typed.
  if (focused) ((focused.matches("select") && document.getElementById(focused.id)) || fieldOf(key)?.firstElementChild)?.focus();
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
