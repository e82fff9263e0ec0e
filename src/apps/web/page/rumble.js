// Shakes gamepads, where the browser can. The engine names one by its place in SDL's list, which is the
// order that they were plugged in, so make this just before the engine starts.

class Rumble {
  constructor() {
    this.indices = new Set(Rumble.pads().filter(Boolean).map((pad) => pad.index));
    addEventListener("gamepadconnected", (event) => this.indices.add(event.gamepad.index));
    addEventListener("gamepaddisconnected", (event) => this.indices.delete(event.gamepad.index));
  }

  static pads() {
    try {
      return [...navigator.getGamepads()];
    } catch {
      return []; // the host page or the browser forbids them
    }
  }

  play(place, strongMagnitude, weakMagnitude, duration) {
    const motors = Rumble.pads()[[...this.indices][place]]?.vibrationActuator;
    // A browser refuses a longer effect.
    const effect = { strongMagnitude, weakMagnitude, duration: Math.min(duration, 5000) };
    motors?.playEffect("dual-rumble", effect).catch(() => {});
    return Boolean(motors);
  }
}
