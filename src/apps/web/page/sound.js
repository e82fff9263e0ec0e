// Starts the engine's sound when the player first does something, which a browser waits for, and holds
// it while the game is paused.

class Sound {
  constructor() {
    this.contexts = [];
    this.paused = this.allowed = false;

    // The engine makes its own contexts, and resumes them when it likes.
    const sound = this;
    window.AudioContext &&= class extends AudioContext {
      constructor(options) {
        super(options);
        sound.contexts.push(this);
      }

      async resume() {
        if (!sound.paused) await super.resume();
      }
    };
    for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.allow(), { capture: true });
    }
  }

  allow() {
    this.allowed = true;
    for (const context of this.contexts) if (context.state !== "running") this.follow(context);
  }

  setPaused(paused) {
    this.paused = paused;
    for (const context of this.contexts) this.follow(context);
  }

  // One that has been closed refuses both.
  follow(context) {
    if (this.paused) context.suspend().catch(() => {});
    else if (this.allowed) context.resume().catch(() => {});
  }
}
