// The embedded page. It runs no script, so this one listens and draws for it.
// A point is [a node's number, letters into its text], as in the server's `Point`.

// What follows a <wbr> has a number of its own, but a click there means the whole word.
const NUMBERED = "[data-shopcrawl]:not(shopcrawl-text)";
const lettersIn = (text) => text.match(/\S/gu)?.length ?? 0;

export class Frame {
  #page = null;
  #element = null;
  #aimed = null;

  // Set before the first page is shown. It has: ready(), wants(isLink), point(gesture), follow(url).
  listener = null;

  constructor(stage, title) {
    Object.assign(this, { stage, title });
  }

  // A new element each time, for a frame's own navigation would enter the browser's history.
  show(source) {
    const element = Object.assign(document.createElement("iframe"), { title: this.title, src: source });
    element.setAttribute("sandbox", "allow-same-origin");
    [this.#element, this.#page] = [element, null];
    this.stage.replaceChildren(element);
    // The load event would wait for every picture.
    const look = () => {
      const page = element.contentDocument;
      if (element !== this.#element) return;
      if (!page || page.URL === "about:blank" || page.readyState === "loading") return setTimeout(look, 30);
      this.#listen(page);
      element.dataset.ready = "";
      this.listener.ready();
    };
    look();
  }

  // Takes {name of a highlight: [[start, end], ...]}.
  highlight(groups) {
    const view = this.#page?.defaultView;
    if (!view?.Highlight) return;
    for (const [name, places] of Object.entries(groups)) {
      view.CSS.highlights.set(name, new view.Highlight(...places.map((place) => this.#range(place)).filter(Boolean)));
    }
  }

  // False if the page's styles hide the place.
  reveal(place) {
    const range = this.#page && this.#range(place);
    if (!range) return true;
    const { top, bottom, left, right, width } = range.getBoundingClientRect();
    const { innerHeight, innerWidth } = this.#page.defaultView;
    if (top < 0 || bottom > innerHeight || left < 0 || right > innerWidth) {
      range.startContainer.parentElement.scrollIntoView({ block: "center", inline: "nearest" });
    }
    return width > 0;
  }

  #listen(page) {
    this.#page = page;
    page.addEventListener("click", (event) => this.#clicked(event), true);
    page.addEventListener("auxclick", (event) => event.preventDefault(), true);
    page.addEventListener("dragstart", (event) => event.preventDefault(), true);
    page.addEventListener("mouseover", ({ target }) => this.#aim(target));
    page.documentElement.addEventListener("mouseleave", () => this.#aim(null));
    page.addEventListener("keydown", (event) => {
      // These scroll the page or follow its links.
      if (/^(Arrow|Page|Home|End|Enter|Tab| )/.test(event.key)) return;
      if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    });
  }

  #wanted(target) {
    return this.listener.wants(Boolean(target.closest("a[href]")));
  }

  #aim(target) {
    this.#aimed?.removeAttribute("data-shopcrawl-aimed");
    this.#aimed = target && this.#wanted(target) ? target.closest(NUMBERED) : null;
    this.#aimed?.setAttribute("data-shopcrawl-aimed", "");
  }

  #clicked(event) {
    event.preventDefault();
    const selection = this.#page.getSelection();
    const range = selection.isCollapsed ? null : selection.getRangeAt(0);
    const element = event.target.closest(NUMBERED);
    this.#aim(null);
    if (range && this.listener.wants(false)) {
      const start = this.#point(range.startContainer, range.startOffset);
      const end = this.#point(range.endContainer, range.endOffset);
      selection.removeAllRanges();
      this.listener.point({ start, end });
    } else if (this.#wanted(event.target)) {
      const caret = this.#page.caretPositionFromPoint?.(event.clientX, event.clientY);
      const inside = caret?.offsetNode.nodeType === Node.TEXT_NODE && element.contains(caret.offsetNode);
      const start = inside ? this.#point(caret.offsetNode, this.#letterAt(caret, event), element) : this.#point(element, 0);
      this.listener.point({ start });
    } else if (!range) {
      const { shopcrawlHref, shopcrawlAnchor } = event.target.closest("a[href]")?.dataset ?? {};
      if (shopcrawlHref) this.listener.follow(shopcrawlHref);
      else if (shopcrawlAnchor) this.#page.getElementById(shopcrawlAnchor)?.scrollIntoView();
    }
  }

  // The caret goes to the nearer edge of a letter. After a word's last one, that would mean the next word.
  #letterAt({ offsetNode, offset }, { clientX }) {
    if (!offset) return 0;
    const letter = this.#page.createRange();
    letter.setStart(offsetNode, offset - 1);
    letter.setEnd(offsetNode, offset);
    const { left, right } = letter.getBoundingClientRect();
    return left <= clientX && clientX <= right ? offset - 1 : offset;
  }

  #point(node, offset, element = (node.closest ? node : node.parentElement).closest(NUMBERED)) {
    const before = this.#page.createRange();
    before.setStart(element === this.#page.documentElement ? this.#page.body : element, 0);
    before.setEnd(node, offset);
    return [Number(element.dataset.shopcrawl), lettersIn(before.toString())];
  }

  // Both points are in one node.
  #range([[number, from], [, to]]) {
    const element = number ? this.#page.querySelector(`[data-shopcrawl="${number}"]`) : this.#page.body;
    if (!element) return null;
    const walker = this.#page.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const range = this.#page.createRange();
    let count = 0;
    while (walker.nextNode()) {
      for (const letter of walker.currentNode.data.matchAll(/\S/gu)) {
        if (count === from) range.setStart(walker.currentNode, letter.index);
        if (++count < to) continue;
        range.setEnd(walker.currentNode, letter.index + letter[0].length);
        return range;
      }
    }
    return null;
  }
}
