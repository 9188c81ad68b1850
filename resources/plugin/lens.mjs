// Applies a surface to one agent: what it may call, and what its requests show.
import { consulting, forwarding } from './controls.mjs';
import { Denials } from './denials.mjs';
import { RUN_CODE, SDK_SECTION, renderSdk } from './sdk.mjs';
import { chars, textOf } from './sizes.mjs';

export const NATIVE = Object.freeze({
  allow: null,
  listed: null,
  controls: [],
  aliases: {},
  sections: {},
  skillList: true,
  staged: false,
  watch: [],
  mounts: [],
});

export class Lens {
  surface = NATIVE;
  denials;
  /** Characters of the skill list that the last step kept out. */
  withheld = 0;
  #callable = null;
  #effects = [];
  #shifted = false;

  constructor(host, agent, consult, rules) {
    Object.assign(this, { host, agent, consult, denials: new Denials(rules) });
  }

  get engaged() {
    return this.surface.allow !== null;
  }

  get shapes() {
    return this.engaged || this.denials.any;
  }

  /** A staged surface becomes callable at `beginStep`. */
  apply(surface) {
    const next = { ...surface, denials: undefined };
    const rules = surface.denials ?? this.denials.rules;
    if (JSON.stringify([next, rules]) === JSON.stringify([this.surface, this.denials.rules])) return;
    this.surface = next;
    this.denials = new Denials(rules);
    this.#shifted = true;
    if (!surface.staged) this.beginStep();
    this.lifted(() => {});
  }

  beginStep() {
    const { allow, controls } = this.surface;
    this.#callable = allow && new Set([...allow, ...controls.map(({ name }) => name), RUN_CODE]);
  }

  /** The sections whose text may have moved only because the restriction did. */
  takeShifted() {
    const names = new Set(this.#shifted ? Object.keys(this.surface.sections) : []);
    this.#shifted = false;
    return names;
  }

  /** Runs synchronous `work` while the harness sees the agent as if Iris were not there. */
  lifted(work) {
    this.host.quiet = true;
    try {
      this.#effects.splice(0).forEach((dispose) => dispose());
      return work();
    } finally {
      try {
        this.#impose();
      } finally {
        this.host.quiet = false;
      }
    }
  }

  remove() {
    this.apply({ ...NATIVE, denials: {} });
  }

  /** A restriction misses the agent's own tools, and must not wait for an approval prompt. */
  gate(exec) {
    const reason = this.denials.ofCall(exec);
    if (reason) return { kind: 'deny', reason };
    if (!this.#callable || this.#callable.has(exec.name)) return undefined;
    const { message, name, code } = new this.host.tools.ToolNotFoundError(exec.name);
    return { kind: 'deny', reason: message, info: { name, code } };
  }

  /** Shapes an assembly in place. `native` holds each section's text with nothing hidden. */
  project(assembly, native) {
    if (!this.shapes) return;
    const { tools } = this.host.ctx;
    const { listed, controls, sections } = this.surface;
    const shown = listed && new Set([...listed, ...controls.map(({ name }) => name), RUN_CODE]);
    const registered = tools.view(this.agent).visible;
    const shows = ({ name }) => !this.denials.of(name) && (!shown || shown.has(name) || !registered.has(name));
    assembly.tools = assembly.tools.filter(shows);
    for (const section of assembly.sections) {
      const { name, text } = section;
      if (name === SDK_SECTION) section.text = text && renderSdk(this.host, tools.sdkSchemas(this.agent).filter(shows));
      else if (Object.hasOwn(sections, name)) section.text = sections[name];
      else if (name.startsWith('mcp:') && this.denials.of(name)) section.text = '';
      else if (this.engaged && Object.hasOwn(native, name)) section.text = native[name];
    }
  }

  /** The step's messages without the skills that are hidden or denied. */
  filter(messages) {
    this.withheld = 0;
    return messages.flatMap((message) => {
      const { kind, name } = message.source;
      if (kind === 'skill-invocation' && this.denials.of(`skill:${name}`)) return [];
      if (kind !== 'skill-catalog') return [message];
      if (!this.surface.skillList) this.withheld = chars(textOf(message));
      if (!this.surface.skillList || this.denials.of('skill')) return [];
      if (!this.denials.any) return [message];
      // The source keeps every entry, or the harness would take the list for outdated at each step.
      const text = textOf(message).replace(/^- `([^`]+)`: .*\n/gm, (line, skill) =>
        this.denials.of(`skill:${skill}`) ? '' : line,
      );
      return [this.host.llm.createUserMessage({ content: [{ type: 'text', text }], source: message.source })];
    });
  }

  #impose() {
    if (!this.shapes) return;
    const {
      agent,
      host: { ctx },
    } = this;
    const { allow, controls } = this.surface;
    const { restrictableNames, knownNames } = ctx.tools.view(agent);
    const denied = (name) => this.denials.of(name);
    const filter = allow
      ? { allow: allow.filter((name) => restrictableNames.has(name) && !denied(name)) }
      : { deny: [...restrictableNames].filter(denied) };
    this.#effects.push(agent.ctx.tools.restrict(filter));
    const aliasOf = (name) => (Object.hasOwn(this.surface.aliases, name) ? this.surface.aliases[name] : name);
    for (const control of controls) {
      if (knownNames.has(control.name) && !restrictableNames.has(control.name)) continue;
      const tool = control.forwards
        ? forwarding(control, ctx.tools, agent, aliasOf)
        : consulting(control, this.consult);
      this.#effects.push(agent.ctx.tools.register(tool));
    }
  }
}
