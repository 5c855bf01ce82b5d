// A notebook as slides. Its cells stay where they are, so widgets stay live: slides.css hides the
// others and scales the rest to the window. Nothing is stored, so a new page starts as usual.
const [WIDTH, HEIGHT] = [1280, 720];
const CLICKER = { PageDown: 1, PageUp: -1, F5: 0 }; // F5, its "start", would reload the page
const KEYBOARD = {
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};
const PRESSED = "button, summary, a, [type=checkbox]"; // these need Space and Enter, but no arrows
const STEERED = ".cm-editor, input, select, textarea, .jupyter-widgets";
const POP_UPS = ".jp-Dialog, .jp-Completer:not(.lm-mod-hidden)";

/** The cells to show at each step. A fragment adds to its slide, and notes are never shown. */
function stepsOf(cells) {
  const steps = [];
  for (const cell of cells) {
    const kind = cell.model.getMetadata("slideshow")?.slide_type;
    if (kind === "skip" || kind === "notes") continue;
    if (kind === "slide" || kind === "subslide" || !steps.length) steps.push([]);
    else if (kind === "fragment") steps.push([...steps.at(-1)]);
    steps.at(-1).push(cell);
  }
  return steps;
}

export class SlideShow {
  constructor(panel, commands) {
    this.notebook = panel.content;
    this.commands = commands;
    this.stage = this.notebook.viewportNode;
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    window.addEventListener("keydown", (event) => this.press(event), options);
    window.addEventListener("resize", () => this.fit(), options);
    window.addEventListener("pointerup", () => setTimeout(() => this.fit()), options);
    this.watcher = new ResizeObserver(() => this.fit());
    this.watcher.observe(this.stage);

    this.addControls();
    this.notebook.addClass("c45-show");
    document.body.classList.add("c45-showing");
    const steps = stepsOf(this.notebook.widgets);
    this.step = steps.findIndex((cells) => cells.includes(this.notebook.activeCell));
    this.move(0);
  }

  get running() {
    return !this.listening.signal.aborted;
  }

  addControls() {
    this.controls = Object.assign(document.createElement("nav"), { className: "c45-controls" });
    this.counter = this.controls.appendChild(document.createElement("output"));
    for (const [textContent, title, onclick] of [
      ["‹", "Previous slide", () => this.move(-1)],
      ["›", "Next slide", () => this.move(1)],
      ["×", "Leave the slides (Esc)", () => this.leave()],
    ]) {
      const button = document.createElement("button");
      this.controls.append(
        Object.assign(button, { textContent, title, ariaLabel: title, onclick }),
      );
    }
    document.body.append(this.controls);
  }

  move(by) {
    const cells = this.notebook.widgets;
    const steps = stepsOf(cells);
    this.step = Math.max(0, Math.min(this.step + by, steps.length - 1));
    const shown = steps[this.step] ?? [];
    for (const cell of cells) cell.toggleClass("c45-shown", shown.includes(cell));
    this.counter.value = `${this.step + 1} / ${steps.length}`;
    this.notebook.deselectAll();
    this.notebook.activeCellIndex = cells.indexOf(shown[0]);
    this.takeKeys();
    this.fit();
  }

  takeKeys() {
    this.notebook.mode = "command";
    this.notebook.activeCell?.node.focus({ preventScroll: true });
  }

  /** Fill the window. A slide that holds too much shrinks, so that none of it is hidden. */
  fit() {
    if (this.stage.querySelector(".noUi-state-drag")) return; // the slider must stay under the hand
    const width = Math.max(WIDTH, this.stage.scrollWidth);
    const height = Math.max(HEIGHT, this.stage.offsetHeight);
    const scale = Math.min(innerWidth / width, innerHeight / height);
    this.stage.style.setProperty("--c45-scale", scale);
    this.stage.style.setProperty("--c45-left", `${(innerWidth - width * scale) / 2}px`);
  }

  press(event) {
    if (event.isComposing || document.querySelector(POP_UPS)) return;
    const { key, target } = event;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const pressed = target.closest(PRESSED);
    const steered = !pressed && target.closest(STEERED);
    if (key === "Enter" && (event.shiftKey || modified)) this.commands.execute("notebook:run-cell");
    else if (modified) return;
    else if (key in CLICKER) this.move(CLICKER[key]);
    else if (key === "Escape" && steered) this.takeKeys();
    else if (key === "Escape") this.leave();
    else if (this.leavesEditor(key)) event.preventDefault();
    else if (steered || (pressed && [" ", "Enter"].includes(key))) return;
    else if (key in KEYBOARD) this.move(KEYBOARD[key]);
    else return event.stopPropagation(); // to JupyterLab, a stray letter adds or cuts a cell
    event.preventDefault();
    event.stopPropagation();
  }

  /** Whether this arrow would take the cursor to another cell, which may be hidden. */
  leavesEditor(key) {
    const editor = this.notebook.activeCell?.editor;
    if (!editor?.hasFocus()) return false;
    return editor.getCursorPosition().line === { ArrowUp: 0, ArrowDown: editor.lineCount - 1 }[key];
  }

  leave() {
    if (!this.running) return;
    this.listening.abort();
    this.watcher.disconnect();
    this.controls.remove();
    this.notebook.removeClass("c45-show");
    document.body.classList.remove("c45-showing");
    this.notebook.activeCell?.node.scrollIntoView();
  }
}
