// A browser gives an input method, or a phone's keyboard, only to a real text field. So while the game
// wants text, an invisible one lies at its caret, and what is typed there goes to the engine.

class Typing {
  // A phone reports Backspace only as the deletion of something, so there is always this to delete.
  static FILLER = "  ";
  static KEYS = { deleteContentBackward: "backspace", deleteWordBackward: "backspace", insertLineBreak: "enter" };

  constructor(canvas) {
    this.canvas = canvas;
    this.field = document.getElementById("typing");
    this.lines = [];
    this.wanted = this.composing = this.shortcut = false;

    const listen = (type, handle) => this.field.addEventListener(type, handle);
    listen("compositionstart", () => (this.composing = true));
    listen("compositionupdate", (event) => this.send("composition", event.data));
    listen("compositionend", (event) => this.finishComposition(event.data));
    listen("input", (event) => this.edit(event));
    // The game pastes by itself on Ctrl+V. A phone's keyboard pastes with no key.
    listen("paste", (event) => {
      event.preventDefault();
      if (!this.shortcut) this.send("text", event.clipboardData.getData("text/plain").replace(/\s/g, " "));
    });
    // The keys of a composition are the input method's.
    listen("keydown", (event) => {
      this.shortcut = event.ctrlKey || event.metaKey;
      if (event.isComposing || event.keyCode === 229) event.stopPropagation();
    });
    // Safari shows its keyboard only for a focus that comes from a tap.
    canvas.addEventListener("touchend", () => this.wanted && this.focus());
  }

  // Takes the caret as "x y height" in CSS pixels, or "" when the game wants no text.
  follow(caret) {
    const was = this.wanted;
    this.wanted = caret !== "";
    if (this.wanted) {
      const [left, top, height] = caret.split(" ").map((number) => `${number}px`);
      Object.assign(this.field.style, { left, top, height });
    }
    if (was !== this.wanted && Focus.isOurs()) this.focus();
  }

  // Gives the keyboard to the field, or else to the canvas.
  focus() {
    if (!this.composing) this.refill();
    (this.wanted ? this.field : this.canvas).focus({ preventScroll: true });
  }

  // What has been typed since the last call, as lines of an input script.
  take() {
    return this.lines.splice(0);
  }

  finishComposition(text) {
    this.composing = false;
    this.send("composition", "");
    if (text && this.wanted) this.send("text", text);
    this.refill();
  }

  // A real keyboard's presses have gone to the engine, which cancels them, and so never come here.
  edit(event) {
    if (this.composing) return;
    const key = Typing.KEYS[event.inputType];
    if (key) this.lines.push(`key_down ${key}`, `key_up ${key}`);
    else if (event.inputType === "insertText" && event.data) this.send("text", event.data);
    this.refill();
  }

  refill() {
    this.field.value = Typing.FILLER;
    this.field.setSelectionRange(Typing.FILLER.length, Typing.FILLER.length);
  }

  send(kind, text) {
    const escape = (letter) => `\\x${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;
    this.lines.push(`${kind} "${text.replace(/[\0-\x1f"\\]/g, escape)}"`);
  }
}
