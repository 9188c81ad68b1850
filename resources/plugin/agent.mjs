// One agent under Iris: what each hook does for it, and when the bridge is consulted.
import { randomUUID } from 'node:crypto';
import { Activity } from './activity.mjs';
import { BridgeSession } from './bridge-session.mjs';
import { Enforcer, storedRules } from './denials.mjs';
import { forwardCalls } from './forwarding.mjs';
import { Unreachable } from './link.mjs';
import { Mounts } from './mounts.mjs';
import { Recorder } from './recorder.mjs';
import { checkRequest, rewriteRequest } from './request.mjs';
import { partsOf } from './request-parts.mjs';
import { RUN_CODE } from './sdk.mjs';
import { textOf } from './sizes.mjs';
import { Survey } from './survey.mjs';
import { NATIVE, ToolFilter } from './tool-filter.mjs';
/** @import { AgentHandle } from './harness-agent.mjs' */
/** @import { Host } from './index.mjs' */
/** @import { Call, CallResult, CallVerdict, Chunk, Message, ModelRequest } from './types.js' */
/** @import { PreStep, Prompt, StepEntry, UpcomingStep } from './types.js' */
/** @import { Control, Decision, Denials, FailedCall, Note, Outlook, Route } from './wire.js' */

const MAX_MESSAGE_CHARS = 20_000;
const MAX_ERROR_CHARS = 500;

export class AttachedAgent {
  /** Background jobs that are running. @type {Set<string>} */
  jobs = new Set();
  #attachment = randomUUID();
  /** @type {Route} */
  #route = {};

  // What the next decision is to hear of.
  /** @type {Set<string>} */
  #cues = new Set();
  /** The user's new words. @type {string[]} */
  #typed = [];
  /** Messages of the coming step that were already heard of. @type {Set<unknown>} */
  #noticed = new Set();
  /** @type {string | undefined} */
  #skillList;
  #fellBack = false;
  #faulted = false;

  // Whether there has to be one.
  #decided = false;
  /** What the last decision rested on; unset when the next step must consult regardless. @type {unknown} */
  #basis;
  /** A reveal is still to be handed over, or a note was made for a request that never went out. */
  #noteOwed = false;

  // The coming step.
  /** Unset until it has been decided on. @type {{ engaged: boolean } | undefined} */
  #step;
  /** @type {Message[]} */
  #notes = [];
  /** Answers to calls that were asked about while the model was still writing. @type {Map<string, Partial<Decision>>} */
  #answers = new Map();
  #wasEngaged;
  /** The survey's tools when the prompt was assembled. @type {Map<string, unknown>} */
  assembledTools = new Map();

  /** @param {Host} host @param {AgentHandle} handle */
  constructor(host, handle) {
    this.host = host;
    this.handle = handle;
    this.id = handle.id;
    this.enforcer = new Enforcer(host.levels, this.#storedRules());
    this.filter = new ToolFilter(this, (call) => this.#answerControl(call));
    this.survey = new Survey(handle, this.filter);
    this.mounts = new Mounts(host, handle, (name) => this.survey.tools.has(name));
    this.bridge = new BridgeSession(host.link, this);
    this.recorder = new Recorder(host.levels, handle, (report) => host.link.report(this.bridge, report));
    this.activity = new Activity(this, this.#attachment.slice(0, 8));
    this.#wasEngaged = this.recorder.wasShaped;
  }

  opening() {
    const { handle, recorder } = this;
    return { attachment: this.#attachment, ...handle.lineage, mode: handle.preset, history: recorder.history };
  }

  async facts() {
    const messages = [...this.handle.messages(), ...this.#notes];
    return {
      mode: this.handle.preset,
      route: this.#route,
      delivered: messages.flatMap(({ source }) => (source?.kind === 'iris' && source.keys) || []),
      fellBack: this.#fellBack,
      faulted: this.#faulted,
      reviewed: this.handle.isReviewed,
      fixesToolsEarly: await this.host.harness.fixesToolsEarly(),
    };
  }

  /** Tells the bridge of the agent as it now is. */
  async introduce() {
    this.filter.outlook = undefined;
    if (!this.#decided && !this.bridge.heard) this.enforcer.rules = this.#storedRules();
    if (!this.host.link.up) return;
    this.recorder.repeatTitle();
    this.activity.repeat();
    // Other plugins are still adding the agent's own tools while `agent/created` is under way.
    await new Promise(setImmediate);
    await this.bridge.consult({ kind: 'look' }).catch(() => {});
  }

  /** @param {Promise<void> | undefined} introduced */
  async awaitOutlook(introduced) {
    await introduced;
    if (!this.bridge.heard && (await this.host.link.ready())) await this.introduce();
  }

  /** The operator has changed something. @param {Denials} rules @param {Outlook} [outlook] */
  nudge(rules, outlook) {
    this.enforcer.rules = rules;
    this.filter.outlook = outlook;
    this.survey.touch('tools');
    this.#basis = undefined;
  }

  close() {
    this.bridge.close();
    this.activity.close();
    this.host.contents.close(this.bridge);
    this.host.link.report(this.bridge, { type: 'close' });
    this.enforcer.rules = {};
    this.filter.apply(NATIVE);
    this.mounts.keep([]);
  }

  /** Something went wrong in a hook: the agent goes on natively. @param {string} seam @param {unknown} error */
  failed(seam, error) {
    if (error instanceof Unreachable) this.#fellBack ||= this.filter.engaged || !this.#decided;
    else {
      this.host.levels.failed('shaping', seam, error);
      this.#faulted = true;
    }
    if (!this.#decided && !this.bridge.heard) this.enforcer.rules = this.#storedRules();
    [this.#decided, this.#noteOwed, this.#basis, this.#notes] = [true, false, undefined, []];
    this.filter.outlook = undefined;
    this.filter.apply(NATIVE);
  }

  // The hooks, in the order in which a step meets them.

  betweenSteps() {
    this.#noteOwed ||= this.#notes.length > 0;
    [this.#step, this.#notes] = [undefined, []];
    this.#noticed.clear();
    this.#answers.clear();
    this.filter.followOutlook();
  }

  /** @param {Message} message */
  noticeMessage(message) {
    if (this.#noticed.has(message.id)) return;
    this.#noticed.add(message.id);
    this.#cues.add(`message:${message.source?.kind}`);
    if (message.source?.kind === 'user') this.#typed.push(textOf(message));
  }

  /** @param {Prompt} prompt @param {() => Promise<Prompt>} next @param {UpcomingStep} [step] */
  async assemble(prompt, next, step) {
    const { filter, survey } = this;
    const revision = () => `${filter.revision} ${filter.shapes && survey.revision}`;
    const before = revision();
    try {
      survey.watch(prompt.sections);
      filter.shapePrompt(prompt);
    } catch (error) {
      this.failed('system-prompt/assemble', error);
    }
    let assembled = await next();
    if (step && !this.#step) {
      survey.variables = assembled.variables;
      await this.#decide('system-prompt/assemble', { ...assembled.variables, ...step.selection }, step.signal);
      if (before !== revision()) assembled = await step.assembleAgain();
    }
    this.recorder.sections = assembled.sections;
    this.assembledTools = survey.tools;
    return assembled;
  }

  compacted() {
    this.#cues.add('compaction');
    this.recorder.compacted = true;
  }

  /** @param {PreStep} step @param {() => Promise<StepEntry>} next */
  async beforeStep(step, next) {
    const entry = await next();
    // With no message, the loop ends the turn here; a note would make it ask the model again.
    if (entry.kind === 'reject' || (!entry.messages.length && (step.step === 1 || step.messages.length))) return entry;
    entry.messages.forEach((message) => this.noticeMessage(message));
    const skillList = JSON.stringify(entry.messages.find(({ source }) => source?.kind === 'skill-catalog')?.source);
    if (skillList !== this.#skillList) this.survey.touch('skills');
    this.#skillList = skillList;
    // A compaction, and the messages that other plugins add, come only after the prompt was assembled.
    await this.#decide('agent/pre-step', this.#route, step.signal);

    const messages = [...this.filter.shapeMessages(entry.messages), ...this.#notes];
    this.#noteOwed ||= this.#notes.length > 0;
    // A route that can append would otherwise keep the other surface, and add this one after it.
    const switched = this.recorder.index > 0 && this.#wasEngaged !== this.#step?.engaged;
    this.#notes = [];
    return { ...entry, messages, ...(switched && { startsRequestSeries: true }) };
  }

  /** @param {ModelRequest} request */
  rewrite(request) {
    return rewriteRequest(request, this);
  }

  /** The request that really goes out. @param {ModelRequest} request */
  sent(request) {
    if (request.purpose) return;
    const { filter, recorder } = this;
    this.#noteOwed = false;
    this.#wasEngaged = this.#step?.engaged ?? filter.engaged;
    const route = { ...this.#route, provider: request.provider, model: request.model };
    const causes = { fellBack: this.#fellBack, faulted: this.#faulted };
    const time = recorder.requested(request, { route, native: !this.#wasEngaged, withheld: filter.withheld, ...causes });
    if (time) this.host.contents.addRequest(this.bridge, time, request.messages.length + (request.tools?.length ?? 0), partsOf(request, route));
    checkRequest(request, this);
  }

  /** @param {ModelRequest} request @param {AsyncIterable<Chunk>} chunks */
  reply(request, chunks) {
    if (request.purpose) return this.recorder.sideCall(request, chunks);
    const control = this.filter.forwarder;
    if (!control) return chunks;
    return forwardCalls(chunks, control, {
      isCallable: (name) => this.filter.isCallable(name),
      ask: async (id, args) => {
        const decision = await this.#consultNow({ kind: 'control', name: control, arguments: args }, request.signal);
        if (!decision.call) this.#answers.set(id, decision);
        return decision.call;
      },
    });
  }

  /**
   * A call that failed for want of a tool goes to the bridge, whose advice joins the error.
   * @param {Call} call @param {CallResult} result @param {() => Promise<CallVerdict>} next
   */
  async afterCall({ name, signal }, { isError, error, content }, next) {
    const { filter } = this;
    if (!isError || !filter.engaged || this.enforcer.of(name)) return undefined;
    const verdict = await next();
    const code = filter.hides(name) ? 'UNKNOWN_TOOL' : (error?.info?.code ?? '');
    if (verdict.kind !== 'accept' || (name !== RUN_CODE && !filter.surface.failures.includes(code))) return verdict;
    const line = name === RUN_CODE ? (error?.message ?? '').split('\n')[0].slice(0, MAX_ERROR_CHARS) : undefined;
    const { answer } = await this.#consultOrGoNative({ kind: 'failure', name, code, error: line }, signal);
    if (!answer) return verdict;
    return { ...verdict, content: [...(verdict.content ?? content), { type: 'text', text: `\n${answer}` }] };
  }

  /** @param {Call} call @param {CallResult} result */
  called(call, result) {
    const { isError, value } = result;
    this.enforcer.check(call, isError);
    if (!isError) this.#cues.add(`call:${call.name}`);
    if (typeof value?.kind === 'string') this.#cues.add(`result:${value.kind.slice(0, 50)}`);
    const skill = call.name === 'skill' && this.survey.skills.find(({ name }) => name === call.arguments?.name);
    this.activity.ended(call, result, skill ? skill.name : undefined);
  }

  stepEnded() {
    this.recorder.stepEnded(this.activity.stepEnded());
    this.betweenSteps();
  }

  /**
   * Consults the bridge about the coming step if anything calls for that. It never throws but for an abort.
   * @param {string} seam @param {{ provider?: string, model?: string }} selection @param {AbortSignal} signal
   */
  async #decide(seam, selection, signal) {
    const late = Boolean(this.#step);
    try {
      if (!late) await this.#findRoute(selection, signal);
      await this.bridge.inTurn(() => this.survey.update(signal));
      if (!late || this.filter.engaged) await this.#consultOnStep(late, signal);
    } catch (error) {
      signal.throwIfAborted();
      this.failed(seam, error);
    }
    this.#typed = [];
    this.filter.beginStep();
    this.#step ??= { engaged: this.filter.engaged };
  }

  /** @param {boolean} late The step's prompt is settled. @param {AbortSignal} signal */
  async #consultOnStep(late, signal) {
    const { filter, survey, host } = this;
    if (this.jobs.size && !late) this.#cues.add('job');
    const cues = [...this.#cues];
    const message = this.#typed.length ? this.#typed.join('\n').slice(0, MAX_MESSAGE_CHARS) : undefined;
    const basis = () => JSON.stringify([this.handle.preset, this.#route, survey.revision, host.link.epoch]);
    const needed = !this.#decided || (this.#noteOwed && !late) || filter.surface.watch.some((c) => this.#cues.has(c));
    // What the operator changes after the prompt was assembled is for the next step.
    const outdated = this.#basis !== basis() && !(late && typeof this.#basis !== 'string');
    if (needed || outdated || (message !== undefined && filter.engaged)) {
      const mark = Symbol('consulting');
      if (!late) [this.#basis, filter.outlook] = [mark, undefined];
      try {
        const { note } = await this.bridge.consult({ kind: 'step', message, cues, late }, signal);
        [this.#decided, this.#fellBack, this.#faulted, this.#noteOwed] = [true, false, false, false];
        if (note) this.#notes.push(this.#message(note));
        if (this.#basis === mark) this.#basis = basis();
      } catch (error) {
        // Cards can be done without; a schema or a tool that the harness names cannot.
        if (needed || !filter.engaged || signal.aborted || !(error instanceof Unreachable)) throw error;
      }
    }
    cues.forEach((cue) => this.#cues.delete(cue));
  }

  /** @param {{ provider?: string, model?: string }} selection @param {AbortSignal} signal */
  async #findRoute(selection, signal) {
    const { provider = this.handle.defaultModel.provider ?? '', model = this.handle.defaultModel.model ?? '' } = selection;
    if (provider === this.#route.provider && model === this.#route.model) return;
    this.#route = await this.host.harness.route(provider, model, signal);
    this.survey.touch('variables');
  }

  /** @param {Note} note */
  #message({ text, declare, keys, adds }) {
    const texts = [text, ...(declare.length && this.survey.sdk ? [this.survey.sdk.declarations(declare)] : [])];
    const content = texts.map((part) => ({ type: 'text', text: part }));
    return this.host.harness.userMessage({ content, source: { kind: 'iris', keys, ...(adds.length && { adds }) } });
  }

  /** @param {Call} call */
  async #answerControl({ callId, name, arguments: args, signal }) {
    const { answer = '', failed } =
      this.#answers.get(callId) ?? (await this.#consultOrGoNative({ kind: 'control', name, arguments: args }, signal));
    if (failed) throw new Error(answer);
    return answer;
  }

  /** @param {Control | FailedCall} ask @param {AbortSignal} [signal] */
  async #consultNow(ask, signal) {
    const decision = await this.bridge.consult(ask, signal);
    // The next step hands over what was revealed.
    if (decision.surface) this.#noteOwed = true;
    return decision;
  }

  /** @param {Control | FailedCall} ask @param {AbortSignal} signal @returns {Promise<Partial<Decision>>} */
  async #consultOrGoNative(ask, signal) {
    const { offline } = this.filter.surface;
    try {
      return await this.#consultNow(ask, signal);
    } catch (error) {
      signal.throwIfAborted();
      // Most failed programs need no advice.
      if (ask.name === RUN_CODE) return {};
      this.failed('tools/execute', error);
      return { answer: offline, failed: true };
    }
  }

  #storedRules() {
    const { host, handle } = this;
    const { parent } = handle.lineage;
    try {
      const inherited = host.agents.get(parent ?? '')?.enforcer.rules;
      const mode = handle.preset ?? `profile:${host.harness.profile}`;
      const sessions = inherited || !parent ? [this.id] : [this.id, parent];
      return storedRules(host, sessions, mode, inherited, handle.lineage.workspace);
    } catch (error) {
      host.levels.failed('denials', 'agentPresets', error);
      return {};
    }
  }
}
