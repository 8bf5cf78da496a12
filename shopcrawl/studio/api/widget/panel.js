// The person's side: a button that fills the form, and a row for each field that tells what was done and what is offered.

const STUDIO = new URL("..", document.currentScript.src);
const asked = (document.currentScript.dataset.language || document.documentElement.lang || navigator.language).toLowerCase();
const LANGUAGE = /^(cs|sk)/.test(asked) ? "cs" : "en";
const SAY = WORDS[LANGUAGE];
const say = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Children that are strings become text, so nothing from a page is ever markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);
const link = (text, href) => make("a", { href, target: "_blank", rel: "noreferrer" }, text);

async function extract(form, token, signal) {
  if (!/^[!-~]+$/.test(token)) throw new Error(SAY.errors.token);
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const body = JSON.stringify(form);
  let reply, answer;
  try {
    reply = await fetch(new URL(`api/widget/fill?language=${LANGUAGE}`, STUDIO), { method: "POST", credentials: "omit", headers, body, signal });
    answer = await reply.json();
  } catch {
    throw new Error(SAY.errors.offline);
  }
  if (reply.ok) return answer;
  throw new Error(reply.status === 401 ? SAY.errors.token : (SAY.errors[answer.reason] ?? say(SAY.errors.other, answer)));
}

// One field, and what the page has for it.
class Row {
  element = make("li");
  #written = null;

  constructor(field, page) {
    Object.assign(this, { field, page, parameter: page.parameters[field.key], best: page.values[field.key] });
    this.formerUnit = page.former_units[field.key];
    this.findings = this.best ? [this.best, ...this.best.alternatives] : [];
  }

  // The catalog gives a price no currency, so the field has to.
  get #isSure() {
    const hasUnit = this.parameter.type !== "price" || (this.field.unit && this.best.unit);
    return this.best.status === "accepted" && hasUnit && !this.formerUnit;
  }

  get #isOurs() {
    return this.#written !== null && same(this.field.state, this.#written.after);
  }

  #stateFor(finding) {
    return this.field.stateFor(finding, this.parameter.type);
  }

  #holds(finding) {
    return same(this.field.state, this.#stateFor(finding)) && (this.#isOurs || !this.field.isEmpty);
  }

  fill() {
    if (this.best && this.#isSure && this.field.isEmpty && this.#stateFor(this.best)) this.#write(this.best, false);
  }

  #write(finding, picked) {
    const before = this.#isOurs ? this.#written.before : this.field.state;
    this.field.state = this.#stateFor(finding);
    this.#written = { before, after: this.field.state, picked };
  }

  // What a person has changed since stays.
  undo(keepPicked = false) {
    if (this.#isOurs && !(keepPicked && this.#written.picked)) this.field.state = this.#written.before;
    this.#written = null;
  }

  get outcome() {
    if (!this.parameter) return "unknown";
    if (!this.best) return "missing";
    if (this.findings.some((finding) => this.#holds(finding))) return this.#isOurs ? "filled" : "same";
    if (!this.#stateFor(this.best)) return "unfit";
    return !this.field.isEmpty ? "differs" : this.#isSure ? "offered" : "doubtful";
  }

  draw() {
    const { field, parameter, outcome } = this;
    const act = (action) => () => {
      action();
      this.draw();
      field.controls[0].focus({ preventScroll: true });
    };
    const teach = new URL(`teach?${new URLSearchParams({ url: this.page.url, parameter: field.key })}`, STUDIO);
    const needsRule = parameter && !(parameter.has_rule && this.best?.status === "accepted");
    const [first, ...others] = this.findings.map((finding) => this.#offer(finding, act));
    const open = this.element.querySelector("details")?.open ?? outcome === "doubtful";
    const name = SAY.parameters[parameter?.name] ?? parameter?.name ?? field.label;
    this.element.replaceChildren(
      make("div", { className: "line" },
        make("strong", {}, name),
        make("span", { className: `badge ${outcome}` }, SAY.outcomes[outcome]),
        make("span", { className: "actions" },
          this.#isOurs && button(SAY.undo, act(() => this.undo()), "quiet"),
          needsRule && link(parameter.has_rule ? SAY.teach_again : SAY.teach, teach))),
      this.formerUnit ? make("small", {}, say(SAY.unit_changed, { former: this.formerUnit, unit: this.best.unit_name })) : "",
      first ?? "",
      others.length ? make("details", { open }, make("summary", {}, say(SAY.alternatives, { n: others.length })), ...others) : "",
    );
    this.element.dataset.parameter = field.key;
    for (const control of field.controls) control.dataset.shopcrawlOutcome = outcome;
  }

  #offer(finding, act) {
    const { type } = this.parameter;
    const plain = spelled(finding, type, LANGUAGE);
    const converted = [(type !== "text" && SAY.values[plain]) || plain, finding.unit_name].filter(Boolean).join(" ");
    const facts = [
      fold(finding.text) !== fold(converted) && say(SAY.printed, finding),
      finding.status !== "accepted" && say(SAY.relevance, { percent: Math.round(finding.relevance * 100) }),
    ];
    const canPick = this.#stateFor(finding) && !this.#holds(finding);
    const pick = canPick && button(this.field.isEmpty ? SAY.use : SAY.replace, act(() => this.#write(finding, true)));
    if (pick) pick.ariaLabel = `${pick.textContent}: ${converted}`;
    const about = make("small", { title: finding.note ?? "" }, facts.filter(Boolean).join(" · "));
    return make("div", { className: "line" }, make("span", { className: "value" }, converted, " ", about), pick);
  }
}

class Panel {
  #rows = [];
  #request = null;
  #shownFor = null;
  #status = make("p", { role: "status" });
  #list = make("ul");
  #source = make("p", { className: "source" });

  constructor(address) {
    Object.assign(this, { address, scope: address.form ?? document });
    const host = this.scope.querySelector("[data-shopcrawl-panel]") ?? make("div");
    if (!host.isConnected) (address.closest("label") ?? address).after(host);
    const root = host.attachShadow({ mode: "open" });
    // Unlike a <style>, this passes the page's content security policy.
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync(STYLE);
    root.append(make("section", { lang: LANGUAGE }, button(SAY.fill, () => this.fill(), "primary"), this.#status, this.#source, this.#list));
    address.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.fill();
    });
    this.scope.addEventListener("input", (event) => this.#rows.find((row) => row.field.controls.includes(event.target))?.draw());
    this.scope.addEventListener("reset", () => this.#clear());
  }

  async fill() {
    const url = this.address.value.trim();
    const token = this.scope.querySelector("[data-shopcrawl-token]")?.value.trim() ?? "";
    const fields = Object.fromEntries(Field.within(this.scope).map((field) => [field.key, field.description]));
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    if (!url) return this.#tell(SAY.errors.address, "bad");
    this.#tell(SAY.loading);
    try {
      this.#show(await extract({ url, categories: this.#categories, fields }, token, signal));
      this.#shownFor = url;
    } catch (error) {
      if (signal.aborted) return;
      if (url !== this.#shownFor) this.#takeBack();
      this.#tell(error.message, "bad");
    }
  }

  // An option's value is most often a row's id, so its text is tried too.
  get #categories() {
    const control = this.scope.querySelector("[data-shopcrawl-category]");
    const option = control?.selectedOptions?.[0];
    return option && isPlaceholder(option) ? [] : [control?.value.trim(), option?.text].filter(Boolean);
  }

  // Values of the last page would pass for the next one's.
  #takeBack(nextUrl) {
    for (const row of this.#rows) row.undo(row.page.url === nextUrl);
    this.#clear();
  }

  #show(page) {
    this.#takeBack(page.url);
    this.#rows = Field.within(this.scope).map((field) => new Row(field, page));
    for (const row of this.#rows) row.fill();
    for (const row of this.#rows) row.draw();
    const waiting = this.#rows.filter((row) => ["doubtful", "differs", "unfit"].includes(row.outcome));
    this.#list.append(...new Set([...waiting, ...this.#rows].map((row) => row.element)));
    this.#source.append(`${SAY.source} `, link(page.values.name?.text ?? page.url, page.url));
    if (page.unknown_category) this.#source.append(make("br"), say(SAY.unknown_category, { name: page.unknown_category }));
    const filled = this.#rows.filter((row) => row.outcome === "filled").length;
    if (page.kind !== "product") this.#tell(SAY.no_product, "bad");
    else this.#tell(say(waiting.length ? SAY.done_but : SAY.done, { filled, all: this.#rows.length, waiting: waiting.length }));
  }

  #clear() {
    this.#request?.abort();
    for (const control of this.#rows.flatMap((row) => row.field.controls)) delete control.dataset.shopcrawlOutcome;
    this.#rows = [];
    for (const element of [this.#list, this.#source, this.#status]) element.replaceChildren();
  }

  #tell(text, className = "") {
    Object.assign(this.#status, { textContent: text, className });
  }
}

const start = () => document.querySelectorAll("[data-shopcrawl-url]").forEach((address) => new Panel(address));
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
