// An upgrade unloads the plugin a moment before its next copy loads. Denials hold in between.
import { readdirSync } from 'node:fs';
import { Enforcer } from './denials.mjs';
/** @import { Host } from './index.mjs' */

/** Every copy of the plugin, of any release, finds the waiting guard under this name. */
const LIFT = Symbol.for('iris.handover');
const PATIENCE_MS = 30_000;

/** Whether the harness's home has any copy of the plugin. An upgrade may have deleted this one. */
function isInstalled() {
  try {
    return readdirSync(new URL('..', import.meta.url)).some((name) => name.startsWith('plugin-'));
  } catch (/** @type {any} */ error) {
    return error.code !== 'ENOENT';
  }
}

/** Leaves a guard with the agents' present rules, which holds while Iris is installed. @param {Host} host */
export function handOver({ config, harness, levels, agents }) {
  if (!config.installedBy || !isInstalled()) return;
  const enforcers = new Map([...agents].map(([id, { enforcer }]) => [id, new Enforcer(levels, enforcer.rules)]));
  const remove = harness.guardPastUnloading((call) => {
    // The harness may unload the plugin before an uninstall has deleted it.
    if (!isInstalled()) return undefined;
    const own = enforcers.get(call.agent?.id);
    // An agent that starts meanwhile is held to the rules of all the others.
    return (own ? [own] : [...enforcers.values()]).map((enforcer) => enforcer.ofCall(call)).find(Boolean);
  });
  const timer = setTimeout(takeOver, PATIENCE_MS).unref();
  takeOver();
  Reflect.set(globalThis, LIFT, () => {
    clearTimeout(timer);
    remove?.();
  });
}

/** Lifts the guard that an earlier copy left. */
export function takeOver() {
  Reflect.get(globalThis, LIFT)?.();
  Reflect.deleteProperty(globalThis, LIFT);
}
