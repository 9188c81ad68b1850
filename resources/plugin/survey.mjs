// What an agent would have without Iris: its tools, skills and prompt. It reads metadata only.
import { createHash } from 'node:crypto';
import { RUN_CODE, SDK_SECTION, renderSdk } from './sdk.mjs';
import { chars, schemaText, sum } from './sizes.mjs';

/** Marks the context of an assembly that is made only to be looked at. */
export const SURVEY = Symbol('survey');

const described = { direct: new WeakMap(), code: new WeakMap() };

export class Surveyor {
  tools = [];
  skills = [];
  sections = {};
  sizes = {};
  code = false;
  /** Grows whenever the findings change. */
  revision = 0;
  /** The harness could not watch or read every skill folder, so it may announce no change. */
  skillsUncertain = false;
  #definitions = [];
  #touched = new Set(['tools', 'skills', 'prompt']);
  #seen;
  #prompt;
  #findings = '';

  constructor(host, agent, lens) {
    Object.assign(this, { host, agent, lens });
  }

  touch(aspect) {
    this.#touched.add(aspect);
  }

  /** Notices a prompt section that changed for some reason other than a reveal. */
  watch(assembly) {
    const explained = this.lens.takeShifted();
    const [seen, before] = [proseOf(assembly), this.#seen ?? new Map(Object.entries(this.sections))];
    const differs = ([name, text]) => text !== before.get(name) && !explained.has(name);
    if (seen.size !== before.size || [...seen].some(differs)) this.touch('prompt');
    this.#seen = seen;
  }

  async update(variables, signal) {
    if (!this.#touched.size) return;
    const touched = this.#touched;
    this.#touched = new Set();
    try {
      const changed = await this.#surveyTools(touched);
      this.#measurePrompt(variables);
      if (changed || touched.has('skills')) await this.#surveySkills(signal);
    } catch (error) {
      touched.forEach((aspect) => this.touch(aspect));
      throw error;
    }
    const findings = createHash('sha1').update(JSON.stringify(this.report())).digest('hex');
    if (findings !== this.#findings) this.revision++;
    this.#findings = findings;
  }

  report() {
    const { skills, sections, sizes } = this;
    return { tools: this.tools.map(({ key }) => key), skills, sections, sizes };
  }

  #measurePrompt(variables) {
    const prompt = { ...this.#prompt, variables: { ...this.#prompt.variables, ...variables } };
    this.sizes = { ...this.sizes, system: chars(this.host.prompt.renderPrompt(prompt)) - this.sizes.sdk };
  }

  async #surveyTools(touched) {
    const { host, agent } = this;
    const assembling = this.lens.lifted(() => {
      const definitions = [...host.ctx.tools.view(agent).visible.values()];
      const same =
        definitions.length === this.#definitions.length && definitions.every((d, i) => d === this.#definitions[i]);
      this.#definitions = definitions;
      // The providers of an assembly all run before its first await, and so see the lens lifted.
      if (!same || touched.has('prompt'))
        return host.ctx.systemPrompt.assemble({ agent, scope: agent, [SURVEY]: true });
    });
    if (!assembling) return false;
    const assembly = await assembling;
    this.code = this.#definitions.some(({ name }) => name === RUN_CODE);
    const emptySdk = this.code ? chars(renderSdk(host, [])) : undefined;
    this.tools = this.#definitions
      .filter(({ name }) => name !== RUN_CODE)
      .map((tool) => this.#describe(tool, emptySdk));
    const sdk = chars(assembly.sections.find(({ name }) => name === SDK_SECTION)?.text ?? '');
    const schemas = this.code
      ? sum(assembly.tools, (tool) => chars(schemaText(tool)))
      : sum(this.tools, (t) => t.facts.size);
    this.sizes = { sdk, schemas };
    this.#prompt = { sections: assembly.sections, variables: assembly.variables };
    this.sections = Object.fromEntries(proseOf(assembly));
    return true;
  }

  async #surveySkills(signal) {
    const {
      host: { ctx, load },
      agent,
    } = this;
    const service = ctx.get('skills');
    if (!service || !this.#definitions.some(({ name }) => name === 'skill')) return void (this.skills = []);
    const cwd = await ctx.get('workingDirectory').ensure(agent, signal);
    const [{ skills, complete }, { isModelInvocable }] = await Promise.all([
      service.snapshot({ cwd, scope: agent, signal }),
      load('dsh-skill'),
    ]);
    this.skillsUncertain = !complete;
    this.skills = skills.filter(isModelInvocable).map(({ name, description }) => ({ name, description }));
  }

  #describe(definition, emptySdk) {
    const cache = this.code ? described.code : described.direct;
    if (!cache.has(definition)) {
      const { name, description, parameters, output } = definition;
      const text = schemaText(definition);
      const declared = () => renderSdk(this.host, [{ name, description, parameters, output: output.schema }]);
      const size = this.code ? chars(declared()) - emptySdk : chars(text);
      const key = createHash('sha1').update(`${size} ${text}`).digest('base64url').slice(0, 16);
      const facts = { name, description: String(description ?? ''), rawName: rawName(definition), size };
      cache.set(definition, { key, facts: { ...facts, parameters: JSON.stringify(parameters) } });
    }
    return cache.get(definition);
  }
}

function proseOf({ sections }) {
  return new Map(sections.filter(({ name }) => name !== SDK_SECTION).map(({ name, text }) => [name, text]));
}

// The MCP client keeps a tool's own name only in the text with which it renders an empty result.
function rawName({ name, output }) {
  if (!name.startsWith('mcp__')) return undefined;
  try {
    return /^\((.*) returned no model-visible content\)$/s.exec(output.render({}, { content: [] })[0].text)[1];
  } catch {
    return undefined;
  }
}
