// The page around the canvas: the cover that shows progress and errors, and the browser's habits.

class Page {
  constructor() {
    for (const id of ["canvas", "cover", "progress", "message", "restart", "warning", "report"]) {
      this[id] = document.getElementById(id);
    }
    this.typing = new Typing(this.canvas);
    this.focus = new Focus(this.canvas, this.typing, (text) => this.notify(text));
    this.sound = new Sound();
    this.safeArea = document.getElementById("safe-area");
    this.insets = "0 0 0 0";
    this.over = false;
    this.restart.addEventListener("click", () => location.reload());
    // A long press opens no menu, and Safari's pinch, which ignores `touch-action`, does not zoom.
    for (const type of ["contextmenu", "gesturestart"]) {
      this.canvas.addEventListener(type, (event) => event.preventDefault());
    }
    new ResizeObserver(() => this.catchUpWithSize()).observe(this.canvas);
    for (const type of ["keydown", "keypress"]) {
      addEventListener(type, (event) => this.shareKey(event), { capture: true });
    }
  }

  // A phone that is turned may say so before it has laid the page out again.
  catchUpWithSize() {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    const gap = Math.abs(width / devicePixelRatio - clientWidth) + Math.abs(height / devicePixelRatio - clientHeight);
    if (gap > 2) dispatchEvent(new Event("resize"));
  }

  showProgress(share) {
    this.progress.value = share;
  }

  showGame() {
    if (this.over) return;
    this.cover.hidden = this.message.hidden = true;
    this.message.textContent = "";
    this.focus.resume();
  }

  showMessage(text) {
    if (this.over) return;
    this.message.textContent = text;
    this.cover.hidden = this.message.hidden = this.restart.hidden = false;
    this.progress.hidden = true;
    if (document.fullscreenElement) document.exitFullscreen();
  }

  // Covers the game for good. The first message stays, since later ones only follow from it.
  showEnd(text) {
    this.showMessage(text);
    this.over = true;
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
    this.notify(text);
  }

  notify(text) {
    this.warning.textContent = text;
    this.warning.hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.warning.hidden = true), 8000);
  }

  // What has happened since the last call, as lines of an input script. No event tells of the insets.
  takeEvents() {
    const lines = this.typing.take();
    const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(this.safeArea);
    const sides = [paddingLeft, paddingTop, paddingRight, paddingBottom];
    const insets = sides.map((side) => Math.ceil(parseFloat(side)) || 0).join(" ");
    if (insets !== this.insets) lines.push(`safe_area ${(this.insets = insets)}`);
    return lines.join("\n");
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
