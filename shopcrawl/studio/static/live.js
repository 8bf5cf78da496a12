// While any element has data-busy, the page is fetched again, and each element with data-live and an id is replaced by
// its new self. The rest stays, with whatever is being typed there.
import { send } from "/static/studio.js";

const POLL_MS = 2000;

async function renew() {
  // After a failure, the next turn tries again.
  const fresh = new DOMParser().parseFromString(await send(location.href).catch(() => ""), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) part.replaceWith(next);
  }
  watch();
}

function watch() {
  if (document.querySelector("[data-busy]")) setTimeout(renew, POLL_MS);
}

watch();
