// What one agent is doing now, and the time, size and outcome of each of its calls.
import { chars, resultText, sizeOf, sum } from './sizes.mjs';
/** @import { AttachedAgent } from './agent.mjs' */
/** @import { Call, CallResult } from './types.js' */
/** @import { Called, Running } from './wire.js' */
/** @typedef {Running & { argumentsSize: number, ended?: number, waited?: number, approval?: string }} OpenCall */
/** @typedef {{ asks: 'approval' | 'question', since: number, call?: OpenCall }} Wait */

const MAX_CALLS = 10_000;
const MAX_RUNNING = 100;
const MAX_NAME_CHARS = 200;
/** Changes are merged for this long, so that a quick call costs no message of its own. */
const SETTLE_MS = 25;
/** The persistent shells, and a background job's status, give the exit code only in words. */
const EXIT_WORDS = /exit(?:ed:)? code:? (-?\d{1,10})\]?$/;
const SHELLS = new Set(['bash', 'pwsh']);

const now = () => Date.now() / 1000;

export class Activity {
  /** By the harness's id, which need not be unique beyond a step. @type {Map<string, OpenCall>} */
  #running = new Map();
  /** @type {Map<unknown, Wait>} */
  #waits = new Map();
  /** The step's calls that have ended. @type {Called[]} */
  #ended = [];
  #told = 0;
  #count = 0;
  #working = false;
  #closed = false;
  #since = now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #agent;
  #prefix;

  /** @param {AttachedAgent} agent @param {string} prefix Tells its ids from those of the session's other attachments. */
  constructor(agent, prefix) {
    this.#agent = agent;
    this.#prefix = prefix;
  }

  /** @param {boolean} working A turn is under way. */
  work(working) {
    if (working === this.#working) return;
    [this.#working, this.#since] = [working, now()];
    this.#changed();
  }

  /** @param {string} callId @param {string} name @param {unknown} args @param {boolean} nested */
  started(callId, name, args, nested) {
    const text = typeof args === 'string' ? args : (JSON.stringify(args) ?? '');
    const id = `${this.#prefix}-${(this.#count++).toString(36)}`;
    /** @type {OpenCall} */
    const call = { id, name: name.slice(0, MAX_NAME_CHARS), started: now(), nested, argumentsSize: chars(text) };
    this.#running.set(callId, call);
    this.#agent.host.contents.addText(this.#agent.bridge, `arguments:${id}`, text);
    this.#changed();
    return call;
  }

  /** The harness hands results over in order, so a quick call's would wait for a slow one beside it. @param {Call} call */
  executed({ callId }) {
    const call = this.#running.get(callId);
    if (call) call.ended = now();
    this.#changed();
  }

  /** @param {Call} call @param {CallResult} result @param {string} [skill] The skill that it loaded. */
  ended({ callId, name, arguments: args, parent }, { isError, error, content, value }, skill) {
    const call = this.#running.get(callId) ?? this.started(callId, name, args, Boolean(parent));
    this.#agent.host.contents.addText(this.#agent.bridge, `result:${call.id}`, resultText(content));
    const outcome = { failed: isError, code: error?.info?.code?.slice(0, 64), ...shellOutcome(name, value) };
    this.#end(callId, call, { ...outcome, resultSize: sum(content, sizeOf) });
    if (skill) this.#add({ name: `skill:${skill}`.slice(0, MAX_NAME_CHARS), failed: isError });
  }

  /** @param {unknown} id @param {Wait['asks']} asks @param {string} [callId] */
  asked(id, asks, callId) {
    const call = this.#running.get(callId ?? '') ?? this.#unfinished().at(-1);
    this.#waits.set(id, { asks, since: now(), call });
    this.#changed();
  }

  /** @param {unknown} id @param {string} [approval] */
  answered(id, approval) {
    const { call, since = 0 } = this.#waits.get(id) ?? {};
    this.#waits.delete(id);
    if (call) Object.assign(call, { waited: (call.waited ?? 0) + Math.max(now() - since, 0), approval });
    this.#changed();
  }

  /** Gives all the calls of the step, those that were cut short too. */
  stepEnded() {
    for (const id of this.#waits.keys()) this.answered(id);
    for (const [callId, call] of this.#running) this.#end(callId, call, { failed: true, code: 'ABORTED' });
    this.#told = 0;
    return this.#ended.splice(0);
  }

  /** For a bridge that has not heard of it. */
  repeat() {
    this.#told = 0;
    if (this.#working) this.#changed();
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  /** @param {string} callId @param {OpenCall} call @param {Partial<Called>} outcome */
  #end(callId, call, outcome) {
    this.#running.delete(callId);
    this.#since = now();
    this.#add({ ended: this.#since, ...call, ...outcome });
  }

  /** @param {Called} call */
  #add(call) {
    if (this.#ended.length < MAX_CALLS) this.#ended.push(call);
    this.#changed();
  }

  #unfinished() {
    return [...this.#running.values()].filter(({ ended }) => !ended);
  }

  #changed() {
    // The harness exits on an unhandled rejection.
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#tell().catch(() => {}), SETTLE_MS).unref();
  }

  /** Nothing rests on this message: a step's end reports its usage and its calls again. */
  async #tell() {
    const { host, bridge, recorder } = this.#agent;
    this.#timer = undefined;
    const [wait] = this.#waits.values();
    const message = {
      type: 'activity',
      ...recorder.step,
      working: this.#working,
      since: wait?.since ?? this.#since,
      asks: wait?.asks,
      asking: wait?.call?.id,
      running: [...this.#running.values()].slice(0, MAX_RUNNING),
      earlier: this.#told,
      calls: this.#ended.slice(this.#told),
    };
    this.#told = this.#ended.length;
    await host.link.ask(bridge, message);
  }
}

/** @param {string} name @param {any} value @returns {Partial<Called>} */
function shellOutcome(name, value) {
  if (value?.kind === 'foreground') {
    const exitCode = Number.isInteger(value.exitCode) ? value.exitCode : undefined;
    return { exitCode, timedOut: Boolean(value.timedOut), killed: Boolean(value.signal) };
  }
  const words = SHELLS.has(name) ? value : SHELLS.has(value?.job?.kind) && value.job.detail;
  const found = typeof words === 'string' && EXIT_WORDS.exec(words.slice(-60));
  return found ? { exitCode: Number(found[1]) } : {};
}
