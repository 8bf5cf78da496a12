// Saying what a label is to become also chooses it.
document.querySelector(".suggestions")?.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.closest("tr").querySelector("input").checked = true;
});
