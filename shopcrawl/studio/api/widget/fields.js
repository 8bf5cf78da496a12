// The form's side: what its controls hold, and what they would hold with a value from the page.

const MACHINE = { useGrouping: false, maximumFractionDigits: 4, maximumSignificantDigits: 4, roundingPriority: "morePrecision" };
const fold = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ").trim();
const isBox = (control) => control.type === "checkbox" || control.type === "radio";
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// A box that a person has unticked looks like one that nobody has seen.
const touched = new WeakSet();
document.addEventListener("change", (event) => event.isTrusted && touched.add(event.target), true);

const PROMPTS = Object.values(WORDS).flatMap(({ prompts }) => prompts.split(", "));
const ownText = (element) => [...(element?.childNodes ?? [])].filter((node) => node instanceof Text).map((node) => node.data).join("").trim();

// An option that stands for no choice. One with the value 0 may as well be "no", so its text has to tell.
function isPlaceholder(option) {
  const { shopcrawlValue } = option.dataset;
  if (option.value === "" || shopcrawlValue !== undefined) return !(option.value && shopcrawlValue);
  const text = fold(option.text);
  const prompts = !/[\p{L}\d]/u.test(text) || /^[-–—]+[\s\p{L}]|(\.\.\.|…)$/u.test(text) || PROMPTS.some((word) => text.includes(word));
  return option.index === 0 && ["0", "-1"].includes(option.value) && (option.disabled || option.hidden || prompts);
}

// Without its unit. `language` is for people; without it, it is for a control.
function spelled(finding, type, language) {
  if (!finding.numbers.length || type === "boolean") return finding.value ?? finding.text;
  const numbers = finding.numbers.map((number) => number.toLocaleString(language ?? "en", MACHINE));
  return type === "range" ? [...new Set(numbers)].join("–") : numbers.join(" × ");
}

// Each way in which an option's text may give the value.
function spellings(finding, type) {
  const plain = spelled(finding, type);
  const words = Object.values(WORDS).flatMap(({ values }) => (type === "text" ? [] : (values[plain] ?? [])));
  const numbers = finding.numbers.length ? [plain, plain.replaceAll(".", ",")] : [];
  const measures = numbers.flatMap((number) => (finding.unit ? [number, `${number} ${finding.unit}`] : [number]));
  return new Set([plain, ...words, ...measures].map(fold));
}

// All the controls of one parameter. Its state is a list: the texts of its inputs, or which options are chosen.
class Field {
  constructor(key, controls) {
    const [first] = controls;
    Object.assign(this, { key, controls, unit: first.dataset.shopcrawlUnit });
    this.property = first.options ? "selected" : isBox(first) ? "checked" : "value";
    this.cells = first.options ? [...first.options] : controls;
  }

  static within(scope) {
    const groups = new Map();
    for (const control of scope.querySelectorAll(":is(input, select, textarea)[data-shopcrawl]")) {
      const key = control.dataset.shopcrawl;
      if (!control.matches(":disabled") && !control.readOnly) groups.set(key, [...(groups.get(key) ?? []), control]);
    }
    return [...groups].map(([key, controls]) => new Field(key, controls));
  }

  // The label's own words, without those of a control inside it.
  get label() {
    return (this.controls.length === 1 && ownText(this.controls[0].labels?.[0])) || this.key;
  }

  // What the studio needs to give the value in this field's unit.
  get description() {
    const [first] = this.controls;
    const caption = (this.controls.length > 1 && first.closest("fieldset")?.querySelector("legend")) || first.labels?.[0];
    const words = caption?.cloneNode(true);
    words?.querySelectorAll("select, textarea").forEach((control) => control.remove());
    return { unit: this.unit || null, caption: [...(words?.textContent.trim() ?? "")].slice(0, 200).join("") };
  }

  get state() {
    return this.cells.map((cell) => cell[this.property]);
  }

  set state(wanted) {
    // Through the prototype, or a framework that watches the property would take the events for no change.
    this.cells.forEach((cell, n) => Reflect.set(Object.getPrototypeOf(cell), this.property, wanted[n], cell));
    for (const control of this.controls) {
      for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
    }
  }

  get isEmpty() {
    if (this.property === "selected") return this.cells.every((option) => !option.selected || isPlaceholder(option));
    if (this.property === "checked") return this.cells.every((box) => !box.checked && !touched.has(box));
    // An input for numbers reports no value while it holds something else.
    return this.cells.every((input) => input.value.trim() === "" && !input.validity.badInput);
  }

  // The state that holds the value; null where the controls cannot.
  stateFor(finding, type) {
    if (this.unit && finding.unit && this.unit !== finding.unit) return null;
    if (this.property === "value") return this.#texts(finding, type);
    if (this.cells.length === 1 && this.cells[0].type === "checkbox" && type === "boolean") return [finding.value === "yes"];
    return this.#choice(finding, type);
  }

  #texts(finding, type) {
    const parts = this.cells.length > 1 ? finding.numbers.map((number) => ({ ...finding, numbers: [number] })) : [finding];
    if (parts.length !== this.cells.length) return null;
    const texts = parts.map((part) => spelled(part, type)).map((text, n) => (this.cells[n].type === "textarea" ? text : text.replace(/\s*\n\s*/g, " ")));
    const fits = this.cells.every((cell, n) => {
      const trial = Object.assign(cell.cloneNode(), { value: texts[n] });
      return trial.value === texts[n] && trial.validity.valid && !(cell.maxLength >= 0 && texts[n].length > cell.maxLength);
    });
    return fits ? texts : null;
  }

  #choice(finding, type) {
    const wanted = spellings(finding, type);
    const matches = this.cells.map((cell) => {
      // An option's value that is a number is most often a row's id.
      const own = [cell.text ?? cell.labels[0]?.textContent ?? "", /^[\d.,\s]*$/.test(cell.value) ? "" : cell.value];
      const names = cell.dataset.shopcrawlValue === undefined ? own : [cell.dataset.shopcrawlValue];
      return !cell.disabled && !(this.property === "selected" && isPlaceholder(cell)) && names.some((name) => wanted.has(fold(name)));
    });
    return matches.filter(Boolean).length === 1 ? matches : null;
  }
}
