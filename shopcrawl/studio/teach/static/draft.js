// The unsaved work on one site. It is kept in the tab, so it outlives a reload, a change of language and signing in.

export class Draft {
  steps = [];
  undone = []; // Earlier values of `steps`.
  redone = []; // Later ones.
  seen = {};
  typed = {}; // By parameter, the value and label that are in its fields and in no step yet.
  #name;

  constructor(user, domain, url) {
    this.#name = JSON.stringify(["teach", user, domain]);
    const { typedOn, ...kept } = JSON.parse(sessionStorage.getItem(this.#name) ?? "{}");
    Object.assign(this, kept, typedOn !== url && { typed: {} });
  }

  get parameters() {
    return new Set([...this.steps.map((step) => step.parameter), ...Object.keys(this.typed)]);
  }

  keep(url) {
    // Each entry of the history repeats the steps, and the browser's room is small.
    const history = { undone: this.undone.slice(-20), redone: this.redone.slice(-20) };
    sessionStorage.setItem(this.#name, JSON.stringify({ ...this, ...history, typedOn: url }));
  }

  clear() {
    Object.assign(this, { steps: [], undone: [], redone: [], seen: {}, typed: {} });
    sessionStorage.removeItem(this.#name);
  }

  take(steps) {
    this.undone.push(this.steps);
    [this.steps, this.redone] = [steps, []];
  }

  // From `undone` to `redone`, or the other way.
  travel(from, to) {
    to.push(this.steps);
    this.steps = from.pop();
  }

  // `text` is undefined for a field that is as it was.
  type(key, part, text) {
    const parts = { ...this.typed[key], [part]: text };
    if (text === undefined) delete parts[part];
    if (Object.keys(parts).length) this.typed[key] = parts;
    else delete this.typed[key];
  }

  // The parameter's last step, if it was taken on this page: a second click corrects the first.
  last(key, page, ...actions) {
    const last = this.steps.findLast((step) => step.parameter === key);
    return actions.includes(last?.action) && last.url === page.url && last.digest === page.digest ? last : null;
  }

  replacing(old, step) {
    return [...this.steps.filter((each) => each !== old), step];
  }
}
