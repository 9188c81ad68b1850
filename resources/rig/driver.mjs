// Stands in for the browser in the demo, benchmarks and tests: JSON lines on stdin drive the web profile.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

export const name = 'iris-driver';
export const inject = ['sessionController', 'agents', 'agentPresets', 'tools', 'commands'];

// Inside its executable, PyPI's 0.1.5rc1 gets bare names where it asks for directory entries. It then
// cannot list its modes, so its web profile creates no session, with or without Iris.
function repairDirectoryListing() {
  const { readdir } = fs.promises;
  fs.promises.readdir = async (folder, options) => {
    const entries = await readdir(folder, options);
    if (!options?.withFileTypes || typeof entries[0] !== 'string') return entries;
    return entries.map((name) => Object.assign(fs.statSync(join(folder, name)), { name }));
  };
  syncBuiltinESMExports();
}

export function apply(ctx) {
  repairDirectoryListing();
  const signal = new AbortController().signal;
  const sessions = ctx.sessionController;
  const agentOf = async (sessionId) => (await sessions.resolveAgent(sessionId)).agent;
  const approvals = { answer: 'allowed-once', afterMs: 0, asked: [] };
  ctx.on(
    'approval/request',
    async ({ toolName, reason }) => {
      approvals.asked.push({ toolName, reason });
      if (approvals.afterMs) await sleep(approvals.afterMs);
      return approvals.answer;
    },
    { prepend: true },
  );
  // A subagent is idle while it is being saved, and only then wakes its parent and ends.
  const subagents = new Set();
  ctx.on('subagent/start', ({ runId }) => void subagents.add(runId));
  ctx.on('subagent/end', ({ runId }) => void subagents.delete(runId));

  const operations = {
    create: (request) => sessions.create(request),
    resume: async ({ sessionId }) => void (await agentOf(sessionId)),
    fork: (request) => sessions.fork(request),
    rename: (request) => sessions.rename(request),
    cancel: (request) => sessions.cancel(request),
    selectModel: (request) => sessions.selectModel(request),
    selectMode: async ({ sessionId, mode }) => ctx.agentPresets.select(await agentOf(sessionId), mode),
    command: async ({ sessionId, line }) => ctx.commands.execute(await agentOf(sessionId), line, [], signal),
    approvals({ answer, afterMs }) {
      approvals.afterMs = afterMs ?? approvals.afterMs;
      approvals.answer = answer ?? approvals.answer;
      return approvals.asked.splice(0);
    },
    async prompt({ sessionId, text }) {
      const content = [{ type: 'text', text }];
      await sessions.prompt({ sessionId, requestId: randomUUID(), mode: 'queue', content }, signal);
      await ctx.agents.get(sessionId).whenIdle();
    },
    async settle() {
      // An agent that is woken starts a moment later.
      for (let quiet = 0; quiet < 5; await sleep(20)) {
        quiet = subagents.size || ctx.agents.list().some(({ status }) => status !== 'idle') ? 0 : quiet + 1;
      }
    },
    evaluate: ({ code, args }) => new (async () => {}).constructor('ctx', 'args', code)(ctx, args),
  };

  const say = (reply) => process.stdout.write(`\n@driver ${JSON.stringify(reply)}\n`);
  const lines = createInterface({ input: process.stdin });
  lines.on('line', async (line) => {
    const { id, operation, request } = JSON.parse(line);
    try {
      say({ id, value: (await operations[operation](request)) ?? null });
    } catch (error) {
      say({ id, error: String(error?.stack ?? error) });
    }
  });
  // The harness shuts down in order on this signal; emitting it works on Windows too.
  lines.on('close', () => process.emit('SIGTERM') || process.exit(0));
  ctx.loader.await().then(() => say({ id: 0, value: null }));
}
