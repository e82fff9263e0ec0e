// The data root: a folder in memory that IDBFS copies from and to the browser's IndexedDB.

class Saves {
  // The folder also names the database, so a change to its form would lose every player's saves.
  // A game with an id keeps them wherever it moves on its host; any other is known by its address.
  constructor(manifest, warn) {
    const address = location.pathname.replace(/[^/]*$/, "");
    const key = manifest.id ?? `${manifest.name}@${address}`;
    this.folder = `/saves-v1/${encodeURIComponent(key)}`;
    this.warn = warn;
    this.connected = this.syncing = this.dirty = this.failing = false;
  }

  // Waits for as long as the storage takes. Saves that could not be read are never written over.
  async load(fs) {
    this.idbfs = fs.filesystems.IDBFS;
    fs.mkdirTree(this.folder);
    this.mount = fs.mount(this.idbfs, {}, this.folder).mount;
    try {
      await this.ask("syncfs", this.mount, true);
      this.stored = (await this.ask("getLocalSet", this.mount)).entries;
      this.mergeStorage(fs);
      this.connected = true;
    } catch (error) {
      this.warn(`Progress will not be saved: this browser denies storage (${describe(error)}).`);
    }
  }

  // Storage is one file, so its write to the database is replaced by one that applies only the keys
  // that this page has changed. It reads and writes in one transaction, which no other tab can enter.
  mergeStorage(fs) {
    const file = `${this.folder}/gmr-storage.json`;
    let known = storageValues(fs.analyzePath(file).exists ? fs.readFile(file) : null) ?? new Map();
    const storeEntry = this.idbfs.storeRemoteEntry;
    this.idbfs.storeRemoteEntry = (store, path, entry, done) => {
      const ours = path === file && storageValues(entry.contents);
      if (!ours) return storeEntry(store, path, entry, done);
      store.get(path).onsuccess = ({ target: { result } }) => {
        const merged = storageValues(result?.contents) ?? new Map(ours);
        for (const key of known.keys()) if (!ours.has(key)) merged.delete(key);
        for (const [key, json] of ours) if (known.get(key) !== json) merged.set(key, json);
        store.transaction.addEventListener("complete", () => (known = ours));
        storeEntry(store, path, { ...entry, contents: storageFile(merged) }, done);
      };
    };
  }

  // Called after each write. Writes that come during a sync share the next one.
  async changed() {
    this.dirty = true;
    if (this.syncing || !this.connected) return;

    this.syncing = true;
    // Or the browser may clear the saves when it is short of room. Firefox asks the player.
    this.persistence ??= navigator.storage?.persist?.().catch(() => false);
    await null; // lets the frame finish
    let failure;
    while (this.dirty) {
      this.dirty = false;
      failure = await this.store().then(() => null, (error) => describe(error));
    }
    this.syncing = false;
    if (failure) this.retry(failure);
    this.failing = Boolean(failure);
  }

  retry(failure) {
    if (!this.failing) this.warn(`Progress could not be saved (${failure}).`);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      // A browser may close the connection of a page in the background; the next sync opens one.
      this.idbfs.quit();
      this.changed();
    }, 3000);
  }

  // Stores what this page has changed since it last did. IDBFS's own sync would make the database a
  // copy of this page's folder, and so undo what the game has saved in another tab.
  async store() {
    const database = await this.ask("getRemoteSet", this.mount);
    const folder = await this.ask("getLocalSet", this.mount);
    const kept = Object.entries(this.stored).filter(([path]) => path in database.entries);
    await this.ask("reconcile", folder, { ...database, entries: Object.fromEntries(kept) });
    this.stored = folder.entries;
  }

  // Calls a function of IDBFS, all of which end in a callback.
  ask(name, ...values) {
    return new Promise((resolve, reject) => {
      this.idbfs[name](...values, (error, result) => (error ? reject(error) : resolve(result)));
    });
  }
}

// The keys and values of a Storage file, as JSON text, which keeps 64-bit integers exact. The engine
// writes one line for each key. Null for a file in any other form.
function storageValues(bytes) {
  const text = bytes ? new TextDecoder().decode(bytes) : "";
  const lines = text.match(/^\{\n {2}"version": 1,\n {2}"values": \{(.*?)\s*\}\n\}\n$/s)?.[1];
  if (lines === undefined) return null;
  const entries = lines.split("\n").slice(1).map((line) => line.match(/^ {4}("(?:[^"\\]|\\.)*"): (.*?),?$/s));
  return entries.includes(null) ? null : new Map(entries.map(([, key, json]) => [key, json]));
}

function storageFile(values) {
  const lines = [...values].map(([key, json]) => `\n    ${key}: ${json}`);
  return new TextEncoder().encode(`{\n  "version": 1,\n  "values": {${lines.join(",")}\n  }\n}\n`);
}

function describe(error) {
  return error?.message || error?.name || String(error);
}
