// Measures each request and its outcome. It reports sizes and names, never content.
import { SDK_SECTION } from './sdk.mjs';
import { chars, schemaText, sum, textOf } from './sizes.mjs';

const MAX_CALLS = 1_000;
const measured = new WeakMap();

export class Meter {
  /** Steps in the session's log. */
  index = 0;
  turn = 0;
  #session;
  #last;
  #open;
  #compacted = false;

  constructor(session, log) {
    this.#session = session;
    this.index = log.filter(({ type }) => type === 'step/start').length;
    const system = session.deriveMessages().findLast(({ role }) => role === 'system');
    this.#last = {
      ...this.#tools(),
      system: system && textOf(system),
      generation: session.surface.contentGeneration,
      sdk: 0,
    };
  }

  /** The report of a step that has ended, when the event ends one. */
  observe({ type, data }) {
    if (type === 'step/start') [this.index, this.turn] = [this.index + 1, data.turn];
    else if (type === 'compaction/summary') this.#compacted = true;
    else if (type === 'assistant/message' && this.#open) this.#open.usage = usageOf(data);
    else if (type === 'step/end' && this.#open) {
      const report = { type: 'finished', index: this.index, time: Date.now() / 1000, ...this.#open };
      this.#open = undefined;
      return report;
    }
    return undefined;
  }

  called(name, failed) {
    if (this.#open?.calls.length < MAX_CALLS) this.#open.calls.push({ name: name.slice(0, 200), failed });
  }

  /** The report of a step's request; nothing for a retry. */
  requested({ messages }, assembly) {
    if (this.#open) return undefined;
    this.#open = { calls: [] };
    const sizes = { system: 0, sdk: 0, schemas: 0, context: 0, notes: 0, history: 0 };
    const systems = messages.filter(({ role, content }) => role === 'system' && content.length);
    for (const message of messages) sizes[message === systems[0] ? 'system' : partOf(message)] += sizeOf(message);

    const last = this.#last;
    const sections = new Map(assembly?.sections.map(({ name, text }) => [name, text]));
    const now = {
      ...(this.#session.requestHeader() === last.header ? last : this.#tools()),
      sections,
      system: systems.length ? textOf(systems.at(-1)) : '',
      generation: this.#session.surface.contentGeneration,
      // Later copies of the system text stand in the conversation; the first keeps the SDK that it had.
      sdk: systems.length > 1 ? last.sdk : chars(sections.get(SDK_SECTION) ?? ''),
    };
    sizes.sdk = Math.min(now.sdk, sizes.system);
    sizes.system -= sizes.sdk;
    sizes.schemas = now.schemas;
    const changes = last.header ? { ...differences(last, now), compacted: this.#compacted } : {};
    [this.#last, this.#compacted] = [now, false];
    return { type: 'requested', index: this.index, turn: this.turn, time: Date.now() / 1000, sizes, changes };
  }

  #tools() {
    const header = this.#session.requestHeader();
    const tools = new Map(header?.tools?.map((tool) => [tool.name, schemaText(tool)]));
    return { header, tools, schemas: sum([...tools.values()], chars) };
  }
}

function differences(last, now) {
  const changes = { rewritten: last.generation !== now.generation };
  if (last.system !== now.system) {
    const names = last.sections ? new Set([...last.sections.keys(), ...now.sections.keys()]) : [];
    const changed = [...names].filter((name) => (last.sections.get(name) ?? '') !== (now.sections.get(name) ?? ''));
    changes.sections = changed.length ? changed : ['system'];
  }
  if (last.tools !== now.tools) {
    const names = [...now.tools.keys()];
    changes.added = names.filter((name) => !last.tools.has(name));
    changes.removed = [...last.tools.keys()].filter((name) => !now.tools.has(name));
    changes.redefined = names.filter((name) => last.tools.has(name) && last.tools.get(name) !== now.tools.get(name));
  }
  return changes;
}

function partOf({ role, source }) {
  if (role === 'assistant' || role === 'tool' || source?.kind === 'user') return 'history';
  return source?.kind === 'iris' ? 'notes' : 'context';
}

function sizeOf(message) {
  if (!measured.has(message))
    measured.set(
      message,
      sum(message.content, (block) => chars(block.text ?? block.arguments ?? '')),
    );
  return measured.get(message);
}

// The adapter fills in zeros where the provider reported nothing, and no real request has no tokens.
function usageOf({ usage }) {
  return usage?.inputTokens || usage?.cacheReadTokens ? usage : undefined;
}
