// The operator's denials, as rules that the bridge compiled.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export class Denials {
  constructor(rules = {}) {
    this.rules = rules;
    this.exact = new Map(Object.entries(rules.exact ?? {}));
    const rule = ({ exempt, message }, covers) => ({ exempt: new Set(exempt), message, covers });
    const whole = (pattern) => RegExp.prototype.test.bind(new RegExp(`^(?:${pattern})$`, 's'));
    this.open = [
      ...(rules.prefixes ?? []).map((given) => rule(given, (subject) => subject.startsWith(given.prefix))),
      ...(rules.patterns ?? []).map((given) => rule(given, whole(given.pattern))),
    ];
    this.arguments = new Map(Object.entries(rules.arguments ?? {}));
    this.any = this.exact.size + this.open.length > 0;
  }

  /** The error for a tool name, `skill:<name>`, `mcp:<server>` or `resources:<server>` that is denied. */
  of(subject) {
    return (
      this.exact.get(subject) ??
      this.open.find(({ covers, exempt }) => !exempt.has(subject) && covers(subject))?.message
    );
  }

  ofCall({ name, arguments: args }) {
    const [argument, prefix] = this.arguments.get(name) ?? [];
    const named = argument && args?.[argument];
    return this.of(name) ?? (typeof named === 'string' ? this.of(prefix + named) : undefined);
  }
}

/** The rules that the last bridge left on disk: the session's own, its parent's, or else its mode's. */
export function storedRules({ config: { ceilings: folder }, link }, sessions, mode, inherited) {
  const read = (...path) => {
    try {
      return JSON.parse(readFileSync(join(folder, ...path), 'utf8'));
    } catch {
      return undefined;
    }
  };
  for (const session of sessions.filter(Boolean)) {
    const binding = read('sessions', `${createHash('sha256').update(session).digest('hex')}.json`);
    if (binding?.rules) return binding.rules;
  }
  const modes = link.modeRules ?? read('modes.json') ?? {};
  return inherited ?? (Object.hasOwn(modes, mode) ? modes[mode] : modes['*']);
}
