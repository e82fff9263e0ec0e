// Who has the keyboard. A game on a page of its own takes it. One in an iframe waits to be clicked or
// tabbed to, and lets go at Esc and then Tab.

class Focus {
  static WAY_OUT = "Press Esc and then Tab to leave the game.";

  constructor(canvas, typing, notify) {
    this.canvas = canvas;
    this.typing = typing;
    this.notify = notify;
    this.leaving = this.explained = false;

    // The engine cancels the click that would otherwise give an iframe the keyboard.
    canvas.addEventListener("pointerdown", () => {
      this.leaving = false;
      typing.focus();
      dispatchEvent(new Event("focus"));
    });
    if (!Focus.isEmbedded()) return;
    canvas.setAttribute("aria-description", Focus.WAY_OUT);
    canvas.addEventListener("focus", () => typing.wanted && !this.leaving && typing.focus());
    addEventListener("blur", () => (this.leaving = false));
    addEventListener("keydown", (event) => this.watchKey(event), { capture: true });
    // Until then the wheel scrolls the page around it.
    addEventListener("wheel", (event) => Focus.isOurs() || event.stopPropagation(), { capture: true });
  }

  static isEmbedded() {
    return window !== top;
  }

  static isOurs() {
    return !Focus.isEmbedded() || document.hasFocus();
  }

  // The engine assumes that it has the keyboard, until the window says otherwise.
  resume() {
    if (Focus.isOurs()) this.typing.focus();
    dispatchEvent(new Event(Focus.isOurs() ? "focus" : "blur"));
  }

  // Lets go of every key, finger and button, whose release a paused game might never hear of.
  release() {
    dispatchEvent(new Event("blur"));
    for (const button of [0, 1, 2]) document.dispatchEvent(new MouseEvent("mouseup", { button }));
  }

  watchKey(event) {
    if (event.key !== "Tab") {
      if (event.key !== "Shift") this.leaving = event.key === "Escape";
    } else if (this.leaving) {
      event.stopImmediatePropagation();
      this.canvas.focus(); // the browser moves on from here, and not from the hidden field
    } else if (!this.explained) {
      this.explained = true;
      this.notify(Focus.WAY_OUT);
    }
  }
}
