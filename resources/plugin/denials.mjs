// The operator's denials, as rules that the bridge compiled.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export class Denials {
  constructor(rules = {}) {
    this.rules = rules;
    this.exact = new Map(Object.entries(rules.exact ?? {}));
    this.prefixes = (rules.prefixes ?? []).map((rule) => ({ ...rule, exempt: new Set(rule.exempt) }));
    this.arguments = new Map(Object.entries(rules.arguments ?? {}));
    this.any = this.exact.size + this.prefixes.length > 0;
  }

  /** The error for a tool name, `skill:<name>` or `mcp:<server>` that is denied. */
  of(subject) {
    const covers = ({ prefix, exempt }) => subject.startsWith(prefix) && !exempt.has(subject);
    return this.exact.get(subject) ?? this.prefixes.find(covers)?.message;
  }

  ofCall({ name, arguments: args }) {
    const [argument, prefix] = this.arguments.get(name) ?? [];
    return this.of(name) ?? (argument && this.of(prefix + args?.[argument]));
  }
}

/** The rules that the last bridge left on disk: the session's own, its parent's, or else its mode's. */
export function storedRules(folder, sessions, mode, inherited) {
  const read = (...path) => {
    try {
      return JSON.parse(readFileSync(join(folder, ...path), 'utf8'));
    } catch {
      return undefined;
    }
  };
  for (const session of sessions.filter(Boolean)) {
    const rules = read('sessions', `${createHash('sha256').update(session).digest('hex')}.json`);
    if (rules) return rules;
  }
  const modes = read('modes.json') ?? {};
  return inherited ?? (Object.hasOwn(modes, mode) ? modes[mode] : modes['*']);
}
