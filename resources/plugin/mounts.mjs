// The providers and MCP servers that are mounted for one agent.

export class Mounts {
  #mounted = new Map();

  constructor(host, agent) {
    Object.assign(this, { host, agent });
  }

  get keys() {
    return [...this.#mounted.keys()];
  }

  /** Resolves once the source has registered its tools. A failure or an abort leaves nothing behind. */
  async mount(key, spec, signal) {
    throw new Error(`cannot mount ${key}`);
  }

  /** Disposes of every source but `keys`. */
  keep(keys) {
    const surplus = this.keys.filter((key) => !keys.includes(key));
    for (const key of surplus) {
      this.#mounted.get(key)();
      this.#mounted.delete(key);
    }
  }
}
