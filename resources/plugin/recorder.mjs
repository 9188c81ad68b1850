// Measures each request and its outcome. It reports sizes and names, never content.
import { SDK_SECTION } from './sdk.mjs';
import { chars, isResult, partOf, schemaText, sizeOf, sum, textOf } from './sizes.mjs';
/** @import { AgentHandle } from './harness-agent.mjs' */
/** @import { Levels } from './levels.mjs' */
/** @import { Block, Chunk, Message, ModelRequest, Schema, Section } from './types.js' */
/** @import { Called, Changes, Finished, Requested, SideCall, Titled, Usage } from './wire.js' */
/** @typedef {Omit<Requested, 'session'> | Omit<Finished, 'session'> | Omit<SideCall, 'session'> | Omit<Titled, 'session'>} Report */

/**
 * What the next request is compared with.
 * @typedef {object} Shape
 * @property {Map<string, string>} [tools] Unset before the session's first request.
 * @property {Map<string, string>} [sections] Unset for a request that Iris did not see.
 * @property {string} system
 * @property {number} sdk
 * @property {Message[]} conversation
 */

export class Recorder {
  /** Steps in the session's log, now and when Iris met it. */
  index = 0;
  history = 0;
  /** Whether Iris had a hand in the conversation that it met. */
  wasShaped = false;
  compacted = false;
  /** The sections of the prompt that was assembled last. @type {Section[]} */
  sections = [];
  #turn = 0;
  #sideCalls = 0;
  #host = '';
  /** @type {Shape} */
  #last = { system: '', sdk: 0, conversation: [] };
  /** The step under way, once its request has gone out. @type {{ usage?: Usage, replied?: number } | undefined} */
  #open;
  /** @type {{ title: string, chosen: boolean } | undefined} */
  #title;
  #levels;
  #handle;
  #report;

  /** @param {Levels} levels @param {AgentHandle} handle @param {(report: Report) => void} report */
  constructor(levels, handle, report) {
    this.#levels = levels;
    this.#handle = handle;
    this.#report = report;
    try {
      const { messages, steps, title, tools } = handle.past();
      this.index = this.history = steps;
      this.#title = title;
      this.wasShaped = messages.some(({ source }) => source?.kind === 'iris');
      this.#last = { ...shapeOf(messages), tools: tools && textsOf(tools), sdk: 0 };
    } catch (error) {
      levels.failed('recording', 'session', error);
    }
  }

  /** @param {number} turn */
  stepStarted(turn) {
    [this.index, this.#turn] = [this.index + 1, turn];
  }

  /**
   * A step's request. It gives the time that it reports, and nothing for a retry, which is not reported again.
   * @param {ModelRequest} request
   * @param {Pick<Requested, 'route' | 'native' | 'fellBack' | 'faulted' | 'withheld'>} circumstances
   */
  requested({ messages, tools = [], system = '' }, circumstances) {
    if (this.#open) return undefined;
    this.#open = {};
    const sizes = { system: chars(system), sdk: 0, schemas: 0, context: 0, notes: 0, history: 0 };
    const systems = messages.filter(({ role, content }) => role === 'system' && content.length);
    for (const message of messages) sizes[message === systems[0] ? 'system' : partOf(message)] += sizeOf(message);

    const last = this.#last;
    const sections = new Map(this.sections.map(({ name, text }) => [name, text]));
    // Later copies of the system text stand in the conversation; the first keeps the SDK that it had.
    const sdk = systems.length > 1 ? last.sdk : chars(sections.get(SDK_SECTION) ?? '');
    const now = { ...shapeOf(messages, system), tools: textsOf(tools), sections, sdk };
    sizes.sdk = Math.min(sdk, sizes.system);
    sizes.system -= sizes.sdk;
    sizes.schemas = sum([...now.tools.values()], chars);
    if (!last.sections) {
      // The log holds the harness's view of the tools, which may be wider than what went out.
      for (const { name } of this.#handle.loggedTools() ?? []) if (!now.tools.has(name)) last.tools?.delete(name);
    }
    const changes = last.tools ? { ...differences(last, now), compacted: this.compacted } : {};
    [this.#last, this.compacted] = [now, false];
    const results = sum(messages.filter(isResult), sizeOf);
    const position = { index: this.index, turn: this.#turn, time: Date.now() / 1000 };
    this.#report({ type: 'requested', ...position, sizes, results, changes, ...circumstances });
    return position.time;
  }

  /** Passes a side call's reply on, and reports its usage. @param {ModelRequest} request @param {AsyncIterable<Chunk>} chunks */
  async *sideCall({ purpose = '', provider, model }, chunks) {
    const time = Date.now() / 1000;
    let usage;
    try {
      for await (const chunk of chunks) {
        usage = reported(chunk.usage) ?? usage;
        yield chunk;
      }
    } finally {
      if (usage) this.#report({ type: 'sideCall', number: ++this.#sideCalls, time, purpose, provider, host: this.#host, model, usage });
    }
  }

  /** @param {string} host */
  servedBy(host) {
    this.#host = host;
  }

  /** @param {Usage} [usage] */
  replied(usage) {
    if (!this.#open) {
      if (this.index === this.history) return;
      this.#levels.missing('recording', 'llm/stream');
      this.#levels.missing('shaping', 'llm/stream');
      return;
    }
    this.#open.usage = reported(usage);
    this.#open.replied = Date.now() / 1000;
  }

  /** The step under way, with its reply's usage once that has come. */
  get step() {
    return { index: this.index, host: this.#host, ...this.#open };
  }

  /** @param {Called[]} calls */
  stepEnded(calls) {
    if (!this.#open) return;
    const { step } = this;
    this.#open = undefined;
    this.#report({ type: 'finished', ...step, time: Date.now() / 1000, calls });
    this.#levels.works('recording');
  }

  /** @param {string} title @param {boolean} chosen */
  titled(title, chosen) {
    this.#title = { title, chosen };
    this.repeatTitle();
  }

  repeatTitle() {
    if (this.#title) this.#report({ type: 'titled', title: this.#title.title.slice(0, 200), chosen: this.#title.chosen });
  }
}

/** The adapter fills in zeros where the provider reported nothing, and no real request has no tokens. @param {Usage} [usage] */
function reported(usage) {
  return usage?.inputTokens || usage?.cacheReadTokens ? usage : undefined;
}

/** @param {Message[]} messages */
function shapeOf(messages, system = '') {
  const latest = messages.findLast(({ role, content }) => role === 'system' && content.length);
  const conversation = messages.filter(({ role }) => role !== 'system' && role !== 'developer');
  return { system: system + (latest ? textOf(latest) : ''), conversation };
}

/** @param {Schema[]} tools */
function textsOf(tools) {
  return new Map(tools.map((tool) => [tool.name, schemaText(tool)]));
}

/** @param {Shape} last @param {Required<Shape>} now @returns {Changes} */
function differences({ tools = new Map(), sections, system, conversation }, now) {
  /** A reply's size changes with how its calls are written. @param {Message} a @param {Message} [b] */
  const same = (a, b) => a === b || (a.id === b?.id && (a.role === 'assistant' || (b && sizeOf(a) === sizeOf(b))));
  const names = [...now.tools.keys()];
  const all = sections ? [...new Set([...sections.keys(), ...now.sections.keys()])] : [];
  const changed = () => all.filter((name) => (sections?.get(name) ?? '') !== (now.sections.get(name) ?? ''));
  return {
    rewritten: !conversation.every((message, place) => same(message, now.conversation[place])),
    sections: system === now.system ? [] : changed().length ? changed() : ['system'],
    added: names.filter((name) => !tools.has(name)),
    removed: [...tools.keys()].filter((name) => !now.tools.has(name)),
    redefined: names.filter((name) => tools.has(name) && tools.get(name) !== now.tools.get(name)),
  };
}
