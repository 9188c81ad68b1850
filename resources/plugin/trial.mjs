// Mounts one source for an agent that never takes a step, and reports what it added.
import { Mounts } from './mounts.mjs';
import { Surveyor } from './survey.mjs';

export async function trial({ root: ctx }, { sessionId, key, spec }) {
  const load = (library) => ctx.loader.import(`@deepseek-ai/${library}`);
  const host = { ctx, load, tools: await load('dsh-tools'), prompt: await load('dsh-system-prompt') };
  const agent = ctx.agents.get(sessionId);
  const signal = new AbortController().signal;
  const mounts = new Mounts(host, agent);
  const before = ctx.tools.view(agent).visible;
  try {
    await mounts.mount(key, spec, signal);
    const surveyor = new Surveyor(host, agent, { lifted: (work) => work() });
    await surveyor.update(undefined, signal);
    const tools = surveyor.tools.map(({ facts }) => facts).filter(({ name }) => !before.has(name));
    return { tools, section: surveyor.sections[key] };
  } catch (error) {
    return { error: error.message };
  } finally {
    mounts.keep([]);
    await mounts.settled;
  }
}
