"""The studio: a web interface to the functions that the command line calls. `app.create_app` puts it together.

A screen is a sub-package named in `screens.SCREENS`, and owns these:

    __init__.py   `router`: an APIRouter with full paths ("/teach"). Every route needs a signed-in user, and every
                  method but GET a CSRF token. The `api` screen's takes a bearer token too, and answers in JSON.
                  Optional: `public`, a router that anyone may call; `install(app)`, for middleware;
                  `UPLOADS`, {path: bytes} for routes that take more than `guard.MAX_BODY`.
    templates/    rendered as "<screen>/page.html"; they extend "base.html" (blocks: title, head, main_class, main)
                  and may import "parts.html"
    static/       served at /static/<screen>/
    base/locales/{cs,en}/screens/<screen>.po
                  `t("<screen>.key", name=...)`, where `n` picks the plural form; `t.note(message)` translates a
                  doubt, warning or alert

Routes are plain `def`, and take what they need by annotation, from `access`: `FreshWorkspace`, `OpenStore`, `T`
(the words), `SignedIn`, `Manager`, `ApiUser`. They answer with `pages.render` or `pages.redirect`, which can
carry a flash message. A raised `InputError` becomes a calm page, or {"detail": message} for /api and for fetch;
`words.RefusalError("<screen>.key")` is one in the user's language.

Templates get `t`, `user`, `request` and `csrf` (the hidden field of a form), and the filters `moment` and `number`.
The content security policy allows no inline script or style; a response that sets the header keeps its own.

static/studio.css lists its classes at the top. static/studio.js is a module that exports `send` (fetch with the
CSRF token), `onKey` and `toast`, and acts on data-key, data-confirm, data-submit and data-guard.
"""
