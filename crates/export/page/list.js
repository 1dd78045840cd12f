
/** The dialog that lists the levels, and finds one by its number or its title. */
class LevelList {
  /** @param {PackData} pack @param {Progress} progress @param {(index: number) => void} onChoice */
  constructor(pack, progress, onChoice) {
    this.pack = pack;
    this.progress = progress;
    this.onChoice = onChoice;
    this.dialog = /** @type {HTMLDialogElement} */ (element("list"));
    this.field = /** @type {HTMLInputElement} */ (element("find"));
    /** The index of the level in play. */
    this.current = 0;
    element("close-list").addEventListener("click", () => this.dialog.close());
    this.field.addEventListener("input", () => this.fill());
    this.dialog.addEventListener("keydown", (event) => this.press(event));
    // The second tap of a double one was meant for the button that opened the list.
    this.dialog.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  }

  /** @returns {boolean} */
  isOpen() {
    return this.dialog.open;
  }

  /** @param {number} current @param {string} typed @returns {void} */
  open(current, typed) {
    const { title, author, notes, credits, levels } = this.pack;
    const results = levels.map((level) => this.progress.of(level));
    [this.current, this.field.value] = [current, typed];
    say("pack-title", author === "" ? title : `${title}, by ${author}`);
    say("pack-notes", notes);
    say("pack-terms", credits);
    say("progress", `${results.filter(({ best }) => best !== "").length} of ${levels.length} solved`);
    this.fill();
    this.dialog.showModal();
    (typed === "" ? element("levels").children[current].querySelector("button") : this.field)?.focus();
  }

  /** Typing goes to the field, where Enter opens the first level. @param {KeyboardEvent} event @returns {void} */
  press(event) {
    if (event.target instanceof Element && event.target.closest("#feedback label")) return;
    if (event.target !== this.field) {
      if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) this.field.focus();
    } else if (event.key === "Enter") {
      event.preventDefault();
      event.stopPropagation();
      element("levels").querySelector("button")?.click();
    }
  }

  /** The level with the number that is typed comes first. @returns {void} */
  fill() {
    const { levels } = this.pack;
    const wanted = this.field.value.trim().toLowerCase();
    const numbered = levels.findIndex((level) => String(level.number) === wanted);
    const items = document.createDocumentFragment();
    if (numbered >= 0) items.append(this.item(numbered));
    for (const [index, level] of levels.entries()) {
      if (index !== numbered && captionOf(level).toLowerCase().includes(wanted)) items.append(this.item(index));
    }
    element("levels").replaceChildren(items);
  }

  /** @param {number} index @returns {HTMLElement} */
  item(index) {
    const { best, attempt, undone } = this.progress.of(this.pack.levels[index]);
    const [item, button, name, state] = ["li", "button", "span", "small"].map((tag) => document.createElement(tag));
    name.textContent = captionOf(this.pack.levels[index]);
    state.textContent = attempt + undone === "" ? "Not played" : "Begun";
    if (best !== "") state.textContent = `✓ ${inWords(scoreOf(best))}`;
    button.classList.toggle("done", best !== "");
    if (index === this.current) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => this.onChoice(index));
    button.append(name, state);
    item.append(button);
    return item;
  }
}
