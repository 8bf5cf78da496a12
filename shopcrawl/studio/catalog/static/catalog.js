// Saying what a label is to become, or where, also chooses it.
document.addEventListener("change", ({ target }) => {
  if (target.matches(".suggestions select")) target.closest("tr").querySelector("input").checked = true;
});

for (const type of ["focusin", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("[data-places]") && target.length === 1) target.append(document.getElementById("places").content.cloneNode(true));
  });
}
