// Does for an embedded page what its scripts would: takes banners away, lets it scroll, and opens its tabs.
// Only styles change, so the nodes and their numbers stay as the server wrote them.

const AROUND = "body > header, nav, footer, dialog, select, [role=navigation], [role=dialog], [role=menu], [role=banner]";
const PANEL_NAME = /tab(?!le)|accordion|collaps|pane|toggle|spoiler/i;
const HEADING = "h2, h3, h4, h5, h6, dt, button, summary, [role=button], [aria-expanded]";
const TARGETS = ["aria-controls", "data-shopcrawl-anchor", "data-target", "data-bs-target", "data-tab"];
const CONTROL = TARGETS.map((name) => `[${name}]`).join();
const TABLE_PARTS = { table: "table", tbody: "table-row-group", tr: "table-row", td: "table-cell" };
const PARAGRAPH = 40; // In letters.
const MARK = "shopcrawl-value";
const ICON = 48; // In pixels.

// `settled` is called whenever a style sheet has arrived and moved things. While `wantsLabel()`, a tab's name is text.
export function uncover(frame, { settled, wantsLabel }) {
  const page = frame.contentDocument;
  const again = () => frame.isConnected && arrange(page);
  again();
  for (const type of ["load", "error"]) {
    page.addEventListener(type, ({ target }) => target.matches("link, style") && (again(), settled()), true);
  }
  frame.addEventListener("load", again);
  frame.contentWindow.addEventListener("resize", again);
  frame.contentWindow.addEventListener("click", (event) => wantsLabel() || goToPanel(page, event), true);
}

// For a frame that only shows where a value stands.
export function uncoverMarked(frame) {
  const loaded = () => {
    if (!frame.contentDocument?.querySelector("[data-shopcrawl]") || frame.contentDocument.readyState !== "complete") return;
    arrange(frame.contentDocument);
    const mark = frame.contentDocument.getElementById(MARK);
    if (mark) frame.contentWindow.scrollBy(0, mark.getBoundingClientRect().top - frame.clientHeight / 3);
  };
  frame.addEventListener("load", loaded);
  loaded();
}

function goToPanel(page, event) {
  const control = event.target.closest(CONTROL);
  const panel = control && panelOf(control);
  const isTab = panel && (control.closest("[role=tablist]") || control.matches("[role=tab]") || "shopcrawlOpened" in panel.dataset);
  if (!isTab || panel.contains(event.target) || !page.getSelection().isCollapsed) return;
  event.preventDefault();
  event.stopPropagation();
  panel.scrollIntoView();
}

function panelOf(control) {
  const ids = TARGETS.map((name) => control.getAttribute(name)?.replace(/^#/, ""));
  return ids.map((id) => id && control.ownerDocument.getElementById(id)).find(Boolean);
}

// All is measured before anything is changed, since each change would make the browser lay the page out again.
function arrange(page) {
  const headline = [...page.querySelectorAll("h1")].find((each) => each.checkVisibility()) ?? page.querySelector("h1, main");
  const facts = { headline, mark: page.getElementById(MARK), targets: new Set([...page.querySelectorAll(CONTROL)].map(panelOf)), shown: squeezed(page.body.innerText) };
  for (let level = [page.body]; level.length; ) {
    const changes = level.map((element) => [element, mending(element, facts)]);
    for (const [element, { opened, ...styles }] of changes) {
      for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
      if (opened) element.dataset.shopcrawlOpened = "";
    }
    level = level.filter((each) => !each.matches("svg") && styleOf(each).display !== "none").flatMap((each) => [...each.children]);
  }
}

const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
const squeezed = (text) => text.replace(/\s+/g, "").toLowerCase();

function mending(element, facts) {
  const style = styleOf(element);
  if (element.matches("body") || element.contains(facts.headline) || element.contains(facts.mark)) return unlocked(element, style);
  const isHidden = style.display === "none" || style.visibility === "hidden" || style.opacity === "0";
  const isCut = /hidden|clip/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 12;
  if ((isHidden || isCut) && isPanel(element, style, facts)) return opened(element, style);
  if (style.position === "sticky") return { position: "relative", inset: "auto" };
  if (style.position === "fixed") return unfixed(element, facts);
  // An empty layer, such as a backdrop or a gallery's magnifier, would take the click. An icon may be the value.
  const isLayer = style.position === "absolute" && element.offsetWidth > ICON && !element.matches("img, :has(img)") && !element.textContent.trim();
  return isLayer ? (covers(element) ? { display: "none" } : { "pointer-events": "none" }) : {};
}

// What holds the product or the marked value must show, scroll and take clicks.
function unlocked(element, style) {
  const isLocked = style.position === "fixed" || (/hidden|clip/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 100);
  return {
    ...(style.display === "none" && { display: TABLE_PARTS[element.localName] ?? "block" }),
    ...(style.position === "fixed" && { position: "static" }),
    ...(isLocked && { overflow: "visible", height: "auto", "max-height": "none" }),
    ...{ filter: "none", opacity: "1", visibility: "visible", "pointer-events": "auto" },
  };
}

// A header stays at the top of the page. Banners, backdrops and chat windows go.
function unfixed(element, { headline }) {
  const { innerHeight } = element.ownerDocument.defaultView;
  if (!headline && covers(element) && element.textContent.length > element.ownerDocument.body.textContent.length / 2) {
    return unlocked(element, styleOf(element));
  }
  const { top, height } = element.getBoundingClientRect();
  const isHeader = top <= 1 && height < innerHeight / 3 && element.matches("header, nav, :has(header, nav)");
  return isHeader ? { position: "absolute" } : { display: "none" };
}

function covers(element) {
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView;
  return element.offsetWidth > 0.9 * innerWidth && element.offsetHeight > 0.9 * innerHeight;
}

// Not menus, pop-ups, a phone's copy of what is shown, or a word such as "sold out" that waits for its turn.
function isPanel(element, style, { headline, targets, shown }) {
  const isBelow = !headline || headline.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  const text = isBelow && !element.closest(AROUND) && squeezed(element.textContent);
  if (!text) return false;
  if (element.matches("[role=tabpanel]")) return true;
  const isNamed = PANEL_NAME.test(`${element.getAttribute("class")} ${element.id}`);
  const holdsRows = Boolean(element.querySelector("table, dl"));
  if (style.position === "fixed") return holdsRows && targets.has(element);
  if (style.position === "absolute") return isNamed && (holdsRows || targets.has(element));
  // A text that is only cut short counts as shown.
  if (style.display !== "none" && style.visibility !== "hidden") return isNamed || text.length > PARAGRAPH || element.clientHeight === 0;
  if (targets.has(element)) return true;
  const isHeaded = element.previousElementSibling?.matches(HEADING) && !element.matches("p, span");
  return !shown.includes(text) && (isNamed || holdsRows || isHeaded || text.length > PARAGRAPH);
}

function opened(element, style) {
  return {
    ...(style.display === "none" && { display: TABLE_PARTS[element.localName] ?? "block" }),
    ...(["absolute", "fixed"].includes(style.position) && { position: "static" }),
    ...{ visibility: "visible", opacity: "1", height: "auto", "max-height": "none", transform: "none", "pointer-events": "auto" },
    ...{ "-webkit-line-clamp": "none", "content-visibility": "visible", opened: true },
  };
}
