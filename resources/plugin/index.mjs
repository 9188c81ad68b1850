// Iris's plugin for DeepSeek Harness. It reports facts to the bridge and applies the bridge's decisions.
import { Attachment } from './attachment.mjs';
import { Link } from './link.mjs';
import { keepViews } from './views.mjs';

export const name = 'iris';
export const inject = ['agents', 'tools', 'systemPrompt', 'llm'];

const LOADED = Symbol.for('iris.plugin');
const OUTERMOST = { prepend: true };

export async function apply(ctx, config) {
  // `iris dsh` may meet a harness home in which Iris is installed too.
  if (globalThis[LOADED]) return;
  ctx.effect(() => {
    globalThis[LOADED] = true;
    return () => delete globalThis[LOADED];
  });

  const load = (library) => ctx.loader.import(`@deepseek-ai/${library}`);
  const [llm, tools, prompt] = await Promise.all(['dsh-llm', 'dsh-tools', 'dsh-system-prompt'].map(load));
  const attachments = new Map();
  const profile = ctx.get('profileContext')?.name ?? '';
  const host = { ctx, config, load, llm, tools, prompt, profile, attachments, warn, quiet: false };
  const hello = {
    pid: process.pid,
    version: llm.APP_IDENTITY?.version ?? 'unknown',
    profile,
    scripted: config.scripted,
  };
  host.link = new Link(config, hello, {
    warn,
    connected: () => attachments.forEach((attachment) => attachment.reconnected()),
    stale: ({ denials }) => Object.entries(denials).forEach(([id, rules]) => attachments.get(id)?.nudge(rules)),
  });

  const of = (agent) => attachments.get(agent?.id);
  keepViews(ctx, (scope) => of(scope)?.lens.engaged);
  const attach = (agent) => of(agent) ?? attachments.set(agent.id, new Attachment(host, agent));
  const detach = (agent) => {
    const attachment = of(agent);
    attachments.delete(agent.id);
    return attachment?.close();
  };
  const observe = (event, listener) => ctx.on(event, (...args) => void safely(() => listener(...args)));
  const intercept = (event, listener) => ctx.on(event, listener, OUTERMOST);

  observe('agent/created', ({ agent }) => attach(agent));
  observe('agent/disposed', ({ agent }) => detach(agent));
  observe('session/event', (session, event) => attachments.get(session.id)?.observe(event));
  observe('tools/result', (exec, result) => of(exec.agent)?.called(exec, result));
  observe('tools/change', () => host.quiet || attachments.forEach((attachment) => attachment.surveyor.touch('tools')));
  observe('skills/change', () => attachments.forEach((attachment) => attachment.surveyor.touch('skills')));

  intercept('system-prompt/assemble', (assembly, context, next) => {
    return of(context.agent)?.assemble(assembly, context, next) ?? next();
  });
  intercept('agent/pre-step', (step, next) => of(step.agent)?.beforeStep(step, next) ?? next());
  intercept('tools/pre-execute', async (exec, next) => of(exec.agent)?.lens.gate(exec) ?? next());
  intercept('tools/post-execute', (exec, result, next) => of(exec.agent)?.afterCall(exec, result, next) ?? next());
  intercept('llm/stream', (request, next) => {
    safely(() => llm.isAgentLoopRequest(request) && attachments.get(request.sessionId)?.requested(request));
    return next();
  });
  // Another plugin can overrule `tools/pre-execute`; none can overrule a guard.
  ctx.tools.guard((exec) => of(exec.agent)?.lens.denials.ofCall(exec));

  ctx.effect(() => async () => {
    await Promise.allSettled([...attachments.values()].map(({ agent }) => detach(agent)));
    await host.link.close();
  });
  for (const agent of ctx.agents.list()) safely(() => attach(agent));
}

let lastWarning;

// The harness's logger prints nothing in most profiles, and stdout may carry a protocol.
function warn(problem) {
  const line = `iris: ${problem?.message ?? problem}`;
  if (line !== lastWarning) console.error((lastWarning = line));
}

// The harness exits on an unhandled rejection, and an observer's fault is not worth that.
async function safely(work) {
  try {
    await work();
  } catch (error) {
    warn(error);
  }
}
