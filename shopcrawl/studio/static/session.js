// A form's CSRF token belongs to the session, which another tab may have ended or begun anew. Each page that loads
// leaves its token for the other tabs, and the sign-in page leaves none.

export const tokenIn = (page) => page.querySelector('meta[name="csrf-token"]').content;
const isSignIn = document.querySelector('form[action="/login"]') !== null;

export function shareToken(token) {
  localStorage.token = token;
}

// `refuse` is called in place of sending a form that would be lost, since nobody is signed in.
export function keepFormsValid(refuse) {
  // Going back may show a copy from an earlier session.
  if (performance.getEntriesByType("navigation")[0].type !== "back_forward") shareToken(isSignIn ? "" : tokenIn(document));
  const check = (event) => {
    const field = event.target.elements.csrf;
    if (!field) return;
    if (localStorage.token) field.value = localStorage.token;
    else if (localStorage.token === "" && event.target.closest("main") && document.getElementById("sign-out")) {
      event.preventDefault();
      event.stopPropagation();
      refuse();
    }
  };
  addEventListener("submit", check, true);
}
