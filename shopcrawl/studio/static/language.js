// Switching the language loads the same screen again, with what has been typed into its forms.

const link = document.querySelector('a[href^="/language/"]');
const forms = () => [...document.querySelectorAll("main form")];
const actionOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).pathname;
const isKept = (field) => field.name && field.name !== "csrf" && field.matches("textarea, select, input:not([type=password], [type=file], [type=submit], [readonly])");
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
// Hidden fields say what a form is about, but for `base.*`: what it began from, which goes with the typing.
const identifies = (field) => field.type === "hidden" && !field.name.startsWith("base.");

// `leaving` is called just before the page goes, and so are the listeners of the window's "languagechosen".
export function keepWorkAcrossLanguages(leaving) {
  if (!link) return;
  // The answer to a form has no address of its own. Its link leads home, and we go back to the form.
  const isAnswer = new URL(link.href).searchParams.get("next") === "/" && location.pathname !== "/";
  const screen = isAnswer ? (sessionStorage.screen ?? "/") : null;
  if (!isAnswer) addEventListener("pagehide", () => (sessionStorage.screen = location.href));
  const touched = new Set();
  document.addEventListener("input", ({ target }) => touched.add(target.form));
  // Once the screen's own scripts listen.
  document.addEventListener("DOMContentLoaded", restore);
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    await fetch(link.href, { redirect: "manual" });
    sessionStorage.forms = JSON.stringify(forms().filter((form) => isAnswer || touched.has(form)).map(contents));
    leaving();
    dispatchEvent(new Event("languagechosen"));
    if (screen) location.replace(screen);
    else location.reload();
  });
}

function contents(form) {
  const fields = [...form.elements].filter((field) => isKept(field) && (field.checked || !isTicked(field)));
  return { action: actionOf(form), entries: fields.map((field) => [field.name, field.value]) };
}

function restore() {
  const kept = JSON.parse(sessionStorage.forms ?? "[]");
  sessionStorage.removeItem("forms");
  for (const { action, entries } of kept) {
    const valuesOf = (field) => entries.filter(([name]) => name === field.name).map(([, value]) => value);
    const fieldsOf = (form) => [...form.elements].filter(isKept);
    const isSame = (form) => actionOf(form) === action && fieldsOf(form).filter(identifies).every((field) => valuesOf(field).includes(field.value));
    const form = forms().find(isSame);
    const fields = form ? fieldsOf(form).filter((field) => !identifies(field)) : [];
    for (const field of fields) {
      const place = fields.filter((each) => each.name === field.name).indexOf(field);
      if (isTicked(field)) field.checked = valuesOf(field).includes(field.value);
      else field.value = valuesOf(field)[place] ?? field.value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}
