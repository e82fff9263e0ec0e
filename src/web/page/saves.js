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
    this.fs = fs;
    fs.mkdirTree(this.folder);
    fs.mount(fs.filesystems.IDBFS, {}, this.folder);
    try {
      await this.sync(true);
      this.connected = true;
    } catch (error) {
      this.warn(`Progress will not be saved: this browser denies storage (${describe(error)}).`);
    }
  }

  // Called after each write. Writes that come during a sync share the next one.
  async changed() {
    this.dirty = true;
    if (this.syncing || !this.connected) return;

    this.syncing = true;
    await null; // lets the frame finish
    let failure;
    while (this.dirty) {
      this.dirty = false;
      failure = await this.sync(false).then(() => null, (error) => describe(error));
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
      this.fs.filesystems.IDBFS.quit();
      this.changed();
    }, 3000);
  }

  sync(fromStorage) {
    const mount = this.fs.lookupPath(this.folder).node.mount;
    return new Promise((resolve, reject) => {
      mount.type.syncfs(mount, fromStorage, (error) => (error ? reject(error) : resolve()));
    });
  }
}

function describe(error) {
  return error?.message || error?.name || String(error);
}
