// Iris's plugin for DeepSeek Harness. It reports facts to the bridge and applies the bridge's decisions.
import { AttachedAgent } from './agent.mjs';
import { handOver, takeOver } from './handover.mjs';
import { Contents } from './contents.mjs';
import { Harness } from './harness.mjs';
import { Levels, warn } from './levels.mjs';
import { Link } from './link.mjs';
import { watchModelHosts } from './model-host.mjs';
import { Sources } from './sources.mjs';
/** @import { Context } from './types.js' */
/** @import { LinkConfig } from './link.mjs' */

/**
 * What the agents of one harness share.
 * @typedef {object} Host
 * @property {LinkConfig & { ceilings: string, scripted?: boolean, installedBy?: object }} config
 * @property {Harness} harness
 * @property {Levels} levels
 * @property {Link} link
 * @property {Contents} contents
 * @property {Sources} sources
 * @property {Map<string, AttachedAgent>} agents
 */

export const name = 'iris';
export const inject = ['agents', 'tools'];

/** @param {Context} ctx @param {Host['config']} config */
export async function apply(ctx, config) {
  await start(ctx, config).catch((error) => warn(`it could not start, and NO DENIAL IS ENFORCED: ${error}`));
}

/** @param {Context} ctx @param {Host['config']} config */
async function start(ctx, config) {
  const levels = new Levels();
  const harness = await Harness.open(ctx, levels);
  /** @type {Host['agents']} */
  const agents = new Map();
  const reportLevels = () => link.tell({ type: 'levels', levels: levels.all });
  const hello = { pid: process.pid, version: harness.version, profile: harness.profile, scripted: config.scripted };
  const link = new Link(config, hello, {
    warn,
    connected() {
      link.tell({ type: 'environment', variables: process.env, key: link.key });
      reportLevels();
      sources.reports.repeat();
      agents.forEach((agent) => agent.introduce());
      contents.repeat();
    },
    audit: () => Object.fromEntries([...agents].map(([id, { enforcer }]) => [id, enforcer.rules])),
    stale({ denials, outlooks, restart, remounts }) {
      contents.offer();
      if (restart) sources.restart(restart);
      for (const [id, specs] of Object.entries(remounts)) agents.get(id)?.bridge.remount(specs);
      for (const [id, rules] of Object.entries(denials)) agents.get(id)?.nudge(rules, outlooks[id]);
    },
  });
  levels.onChange = reportLevels;

  const sources = new Sources(harness, levels, link);
  const contents = new Contents(link, levels);
  const host = { config, harness, levels, link, contents, sources, agents };
  ctx.effect(() => sources.listen());
  ctx.effect(() => watchModelHosts((session, name) => agents.get(session)?.recorder.servedBy(name)));
  ctx.effect(() => async () => {
    handOver(host);
    harness.detachAll();
    await link.close();
  });
  harness.listen(agents, (handle) => new AttachedAgent(host, handle));
  takeOver();
}
