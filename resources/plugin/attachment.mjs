// One agent under Iris: consults the bridge when something has happened that it should judge.
import { randomUUID } from 'node:crypto';
import { Counsel } from './counsel.mjs';
import { Denials, storedRules } from './denials.mjs';
import { Lens, NATIVE } from './lens.mjs';
import { Unreachable } from './link.mjs';
import { Meter } from './meter.mjs';
import { Mounts } from './mounts.mjs';
import { RUN_CODE, renderDeclarations } from './sdk.mjs';
import { textOf } from './sizes.mjs';
import { SURVEY, Surveyor } from './survey.mjs';

const MAX_MESSAGE_CHARS = 20_000;
const MAX_ERROR_CHARS = 500;

export class Attachment {
  #attachment = randomUUID();
  #route = {};
  #assembled;
  #title;
  #cues = new Set();
  #jobs = new Set();
  #skillList;
  /** What the last step's decision rested on; unset when the next step must consult regardless. */
  #basis;
  #decided = false;
  #wasEngaged;
  #fellBack = false;
  /** A note is owed to the model, or was made for a request that never went out. */
  #noteUnsent = false;

  constructor(host, agent) {
    Object.assign(this, { host, agent, id: agent.id });
    const log = agent.session.snapshotEvents();
    this.meter = new Meter(agent.session, log);
    this.history = this.meter.index;
    this.lens = new Lens(host, agent, (ask, signal) => this.#answer(ask, signal), this.#storedRules());
    this.surveyor = new Surveyor(host, agent, this.lens);
    this.mounts = new Mounts(host, agent);
    this.counsel = new Counsel(host.link, this);
    this.#wasEngaged = this.history > 0 && this.facts().delivered.length > 0;
    this.#title = log.findLast(({ type }) => type === 'session/title');
    if (host.link.up) this.reconnected();
  }

  get mode() {
    const { ctx, profile } = this.host;
    return ctx.get('agentPresets')?.composedPreset(this.agent.ctx) ?? (profile.endsWith('minimal') ? 'minimal' : null);
  }

  opening() {
    const { parentSession: parent, origin, cwd: workspace } = this.agent.session.header;
    const { mode, history } = this;
    return { attachment: this.#attachment, parent, origin, mode, workspace, history, memo: this.counsel.memo };
  }

  get variables() {
    return this.#assembled?.assembly.variables;
  }

  facts() {
    const messages = this.agent.session.deriveMessages();
    const delivered = messages.flatMap(({ source }) => (source?.kind === 'iris' && source.keys) || []);
    return { mode: this.mode, route: this.#route, delivered, fellBack: this.#fellBack };
  }

  reconnected() {
    if (this.#title) this.observe(this.#title);
    // Other plugins are still adding the agent's own tools while `agent/created` is under way.
    setImmediate(() => this.counsel.consult({ kind: 'look' }).catch(() => {}));
  }

  nudge(rules) {
    this.lens.denials = new Denials(rules);
    this.surveyor.touch('tools');
    this.#basis = undefined;
  }

  close() {
    this.counsel.close();
    this.host.link.report(this, { type: 'close' });
    this.lens.remove();
    this.mounts.keep([]);
  }

  observe(event) {
    const { type, data } = event;
    const finished = this.meter.observe(event);
    if (finished) this.host.link.report(this, finished);
    else if (type === 'job/registered') this.#jobs.add(data.jobId);
    else if (type === 'job/settled') this.#jobs.delete(data.jobId);
    else if (type === 'compaction/summary') this.#cues.add('compaction');
    else if (type === 'working-directory/change') this.surveyor.touch('skills');
    else if (type === 'agent-preset/selected') this.reconnected();
    else if (type === 'session/title') {
      this.#title = event;
      this.host.link.report(this, {
        type: 'titled',
        title: data.title.slice(0, 200),
        chosen: data.source?.kind === 'user',
      });
    }
  }

  called({ name, arguments: args }, { isError, value }) {
    this.meter.called(name, isError);
    if (!isError) this.#cues.add(`call:${name}`);
    if (typeof value?.kind === 'string') this.#cues.add(`result:${value.kind.slice(0, 50)}`);
    const skill = name === 'skill' && this.surveyor.skills.find((known) => known.name === args?.name);
    if (skill) this.meter.called(`skill:${skill.name}`, isError);
  }

  requested(request) {
    this.#noteUnsent = false;
    const report = this.meter.requested(request, this.#assembled?.assembly);
    const route = { ...this.#route, provider: request.provider, model: request.model };
    const { engaged, withheld } = this.lens;
    this.#wasEngaged = engaged;
    if (report) this.host.link.report(this, { ...report, route, native: !engaged, fellBack: this.#fellBack, withheld });
  }

  async assemble(assembly, context, next) {
    if (context[SURVEY]) return assembly;
    try {
      this.surveyor.watch(assembly);
      this.lens.project(assembly, this.surveyor.sections);
    } catch (error) {
      this.host.warn(error);
    }
    this.#assembled = { context, assembly: await next() };
    return this.#assembled.assembly;
  }

  async beforeStep(step, next) {
    const assembled = this.#assembled;
    const decision = await next();
    // With no message, the loop ends the turn here; a note would make it ask the model again.
    const ends = decision.kind === 'reject' || (!decision.messages.length && (step.step === 1 || step.messages.length));
    if (ends || !assembled) return decision;
    const before = [this.lens.surface, this.surveyor.revision];
    let note;
    try {
      note = await this.#decideStep(step, decision.messages, assembled.assembly.variables);
    } catch (error) {
      step.signal.throwIfAborted();
      this.#fallBack(error);
    }
    this.lens.beginStep();
    if (before[0] !== this.lens.surface || (before[1] !== this.surveyor.revision && this.lens.shapes)) {
      // The loop already holds this step's assembly, and compaction runs only after it was made.
      const fresh = await this.host.ctx.systemPrompt.assemble(assembled.context);
      for (const part of ['sections', 'tools']) replaceAll(assembled.assembly[part], fresh[part]);
    }
    this.#assembled = assembled;
    const messages = [...this.lens.filter(decision.messages), ...(note ? [note] : [])];
    // A route that can append would otherwise keep the other surface, and add this one after it.
    const switched = this.meter.index > 0 && this.#wasEngaged !== this.lens.engaged;
    return { ...decision, messages, ...(switched && { startsRequestSeries: true }) };
  }

  /** A call that failed for want of a tool goes to the bridge, whose advice joins the error. */
  async afterCall(exec, result, next) {
    const decision = await next();
    if (!result.isError || !this.lens.engaged || decision.kind !== 'accept') return decision;
    const unknown = result.error.info?.code === 'UNKNOWN_TOOL';
    if (!unknown && (exec.name !== RUN_CODE || !result.error.message.includes('Error'))) return decision;
    const error = unknown ? undefined : result.error.message.split('\n')[0].slice(0, MAX_ERROR_CHARS);
    const { answer } = await this.#answer({ kind: 'failure', name: exec.name, error }, exec.signal).catch(() => ({}));
    if (!answer) return decision;
    return { ...decision, content: [...(decision.content ?? result.content), { type: 'text', text: `\n${answer}` }] };
  }

  async #decideStep({ messages: claimed, signal }, messages, variables) {
    const {
      lens,
      surveyor,
      host: { link },
    } = this;
    // Until the bridge has accepted this harness, nothing here may lean on its seams.
    if (!this.#decided) await link.ready();
    if (!link.accepted) throw new Unreachable();
    await this.#findRoute(variables, signal);
    for (const { source } of messages) this.#cues.add(`message:${source.kind}`);
    if (this.#jobs.size) this.#cues.add('job');
    const skillList = JSON.stringify(messages.find(({ source }) => source.kind === 'skill-catalog')?.source.entries);
    if (skillList !== this.#skillList) surveyor.touch('skills');
    this.#skillList = skillList;
    await this.counsel.inTurn(() => surveyor.update(variables, signal));

    const cues = [...this.#cues];
    const basis = () => JSON.stringify([this.mode, this.#route, surveyor.revision, link.epoch]);
    const needed = !this.#decided || this.#noteUnsent || lens.surface.watch.some((cue) => this.#cues.has(cue));
    const typed = claimed.filter(({ source }) => source.kind === 'user');
    const message = typed.length ? typed.map(textOf).join('\n').slice(0, MAX_MESSAGE_CHARS) : undefined;
    const stale = this.#basis !== basis();
    let decision;
    if (needed || stale || (typed.length && lens.engaged)) {
      const mark = (this.#basis = Symbol('consulting'));
      try {
        decision = await this.counsel.consult({ kind: 'step', message, cues }, signal);
      } catch (error) {
        // Cards can be done without; a schema or a tool that the harness names cannot.
        if (needed || signal.aborted || !(error instanceof Unreachable)) throw error;
        if (!lens.engaged) this.#fallBack(error);
      }
      if (decision && this.#basis === mark) this.#basis = basis();
    }
    cues.forEach((cue) => this.#cues.delete(cue));
    if (!decision) return undefined;
    [this.#decided, this.#fellBack, this.#noteUnsent] = [true, false, Boolean(decision.note)];
    return decision.note && this.#message(decision.note);
  }

  async #findRoute({ provider = this.agent.options.provider, model = this.agent.options.model }, signal) {
    if (provider === this.#route.provider && model === this.#route.model) return;
    const info = await this.host.ctx.llm.resolveModelInfo(provider, model, signal).catch(() => ({}));
    this.#route = {
      provider,
      model,
      addsTools: Boolean(info.toolUpdate),
      appendsSystem: Boolean(info.systemPromptUpdate),
    };
    this.surveyor.touch('variables');
  }

  #message({ text, declare, keys }) {
    const schemas = declare.length
      ? this.host.ctx.tools.sdkSchemas(this.agent).filter(({ name }) => declare.includes(name))
      : [];
    const texts = schemas.length ? [text, renderDeclarations(this.host, schemas)] : [text];
    const content = texts.map((part) => ({ type: 'text', text: part }));
    return this.host.llm.createUserMessage({ content, source: { kind: 'iris', keys } });
  }

  /** The bridge's answer to a control or a failed call. */
  async #answer(ask, signal) {
    const { offline } = this.lens.surface;
    try {
      const decision = await this.counsel.consult(ask, signal);
      // The next step hands over what was revealed.
      if (decision.surface) this.#noteUnsent = true;
      return decision;
    } catch (error) {
      signal.throwIfAborted();
      if (ask.error !== undefined) return {};
      this.#fallBack(error);
      return { answer: offline, failed: true };
    }
  }

  #fallBack(error) {
    if (!(error instanceof Unreachable)) this.host.warn(error);
    this.#fellBack ||= this.lens.engaged || !this.#decided;
    const denials = this.#decided ? this.lens.denials.rules : (this.#storedRules() ?? {});
    this.lens.apply({ ...NATIVE, denials });
    [this.#decided, this.#noteUnsent, this.#basis] = [true, false, undefined];
  }

  #storedRules() {
    const { parentSession } = this.agent.session.header;
    const parent = this.host.attachments.get(parentSession)?.lens.denials.rules;
    const sessions = parent ? [this.id] : [this.id, parentSession];
    return storedRules(this.host, sessions, this.mode, parent);
  }
}

function replaceAll(target, items) {
  if (target === items) return;
  target.length = 0;
  for (const item of items) target.push(item);
}
