// The page around the canvas: the cover that shows progress and errors, and the browser's habits.

class Page {
  constructor() {
    for (const id of ["canvas", "cover", "progress", "message", "restart", "warning", "report"]) {
      this[id] = document.getElementById(id);
    }
    this.typing = new Typing(this.canvas);
    this.restart.addEventListener("click", () => location.reload());
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // The engine cancels the click that would otherwise give an iframe the keyboard.
    this.canvas.addEventListener("pointerdown", () => this.typing.focus());
    for (const type of ["keydown", "keypress"]) {
      addEventListener(type, (event) => this.shareKey(event), { capture: true });
    }
  }

  showProgress(share) {
    this.progress.value = share;
  }

  showGame() {
    if (this.message.hidden) this.cover.hidden = true;
    this.typing.focus();
  }

  // Covers the game for good. The first message stays, since later ones only follow from it.
  showEnd(text) {
    if (!this.message.hidden) return;
    this.message.textContent = text;
    this.cover.hidden = this.message.hidden = this.restart.hidden = false;
    this.progress.hidden = true;
    if (document.fullscreenElement) document.exitFullscreen();
  }

  showError(error) {
    console.error(error);
    this.showEnd(error?.message ?? String(error));
  }

  // The file is made in the browser, and stays there unless the player saves it.
  offer(recording) {
    this.report.firstElementChild.href = URL.createObjectURL(new Blob([recording]));
    this.report.hidden = false;
  }

  warn(text) {
    console.warn(text);
    this.warning.textContent = text;
    this.warning.hidden = false;
    setTimeout(() => (this.warning.hidden = true), 8000);
  }

  // Keys that scroll are the game's alone. The engine cancels nearly every other key too, so it is
  // kept from those that reload the page, zoom it or open the browser's tools.
  shareKey(event) {
    if (!this.cover.hidden) return event.stopPropagation();

    const scrolls = event.type === "keydown" ? /^(Arrow|Page|Home$|End$)/ : /^Space$/;
    const shortcut = (event.ctrlKey || event.metaKey) && /^[rlij0+=-]$/i.test(event.key);
    if (scrolls.test(event.code)) event.preventDefault();
    else if (shortcut || /^F(5|11|12)$/.test(event.code)) event.preventDefault = () => {};
  }
}
