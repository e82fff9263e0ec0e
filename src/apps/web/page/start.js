// Downloads the engine and the game, loads the saves, and then starts the engine's main.

// Fetches a file whose size is known, which also tells a whole one from a host's error page.
async function download(name, size, revision, onBytes) {
  const response = await fetch(`${name}?${revision}`).catch(() => {
    if (origin !== "null") throw new Error(`Could not load ${name}. Check your connection.`);
    throw new Error(
      `Could not load ${name}, because the game is in a sandboxed frame. The frame needs ` +
        '"allow-same-origin", or the game\'s host must send "Access-Control-Allow-Origin: *".',
    );
  });
  if (!response.ok) throw new Error(`Could not load ${name} (HTTP ${response.status}).`);

  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let received = 0;
  for (let part; received <= size && !(part = await reader.read()).done; ) {
    if (received + part.value.length <= size) bytes.set(part.value, received);
    received += part.value.length;
    onBytes(part.value.length);
  }
  if (received !== size) throw new Error(`${name} is damaged, or from another version of the game.`);
  return bytes;
}

// game.data is the game's files end to end, in the order of the manifest's list.
function unpack(fs, files, data) {
  let offset = 0;
  for (const [path, size] of files) {
    fs.mkdirTree(`/export/${path}`.replace(/\/[^/]*$/, ""));
    fs.writeFile(`/export/${path}`, data.subarray(offset, (offset += size)), { canOwn: true });
  }
}

// The game stands still, and is silent, while the tab is hidden or the browser has taken its graphics.
function pauseWhenAway(page, engine) {
  let lost = false;
  const follow = () => {
    const away = lost || document.hidden;
    page.sound.setPaused(away);
    if (away) page.focus.release();
    else if (page.cover.hidden) page.focus.resume();
  };
  document.addEventListener("visibilitychange", () => {
    follow();
    engine["_gmr_set_hidden"]?.(document.hidden);
  });
  page.canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    lost = true;
    engine["_gmr_set_graphics"]?.(false);
    page.showMessage("The browser has taken away the game's graphics. The game is paused until they are back.");
    follow();
  });
  page.canvas.addEventListener("webglcontextrestored", () => {
    lost = false;
    engine["_gmr_set_graphics"]?.(true);
    page.showGame();
    follow();
  });
}

async function start(page) {
  if (location.protocol === "file:") {
    throw new Error("A browser runs this game only from a web server, such as `gmr serve`.");
  }
  if (!window.WebAssembly) {
    throw new Error("This game needs WebAssembly, which this browser lacks or has turned off.");
  }
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  const dataSize = manifest.files.reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  const onBytes = (count) => page.showProgress((received += count) / (manifest.engine + dataSize));
  const [wasmBinary, data] = await Promise.all([
    download("gmr.wasm", manifest.engine, manifest.revision, onBytes),
    download("game.data", dataSize, manifest.revision, onBytes),
  ]);

  const saves = new Saves(manifest, (text) => page.warn(text));
  let rumble;
  const engine = await createEngine({
    wasmBinary,
    canvas: page.canvas,
    print: (line) => console.log(line),
    printErr: (line) => console.warn(line),
    onAbort: (reason) => {
      const refused = "gmr.wasm is damaged, or this browser is too old for it";
      page.showError(`${/CompileError/.test(reason) ? refused : "The game has crashed"}: ${reason}`);
    },
    // src/backends/sdl/input_devices.cpp calls this.
    rumble: (...effect) => rumble.play(...effect),
    // src/apps/web/main.cpp calls these.
    onStarted: () => page.showGame(),
    onFailed: (report) => page.showError(report),
    onRecording: (recording) => page.offer(recording),
    onQuit: () => page.showEnd("The game has ended."),
    onDataChanged: () => saves.changed(),
    onCaret: (caret) => page.typing.follow(caret),
    takeEvents: () => page.takeEvents(),
  });
  unpack(engine.FS, manifest.files, data);
  await saves.load(engine.FS);

  addEventListener("error", (event) => page.showEnd(`The game has crashed: ${event.message}`));
  pauseWhenAway(page, engine);
  rumble = new Rumble();
  engine.callMain(manifest.tests ? [saves.folder, manifest.tests] : [saves.folder]);
}

{
  const page = new Page();
  start(page).catch((error) => page.showError(error));
  window.gmrHasLoaded = true; // for index.html, so it stays last
}
