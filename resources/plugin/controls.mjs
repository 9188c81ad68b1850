// Tool definitions for the controls that the bridge describes.

/** A control whose answer comes from `consult`. */
export function consulting({ name, description, parameters }, consult) {
  return {
    name,
    description,
    parameters,
    isConcurrencySafe: () => true,
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    async execute(args, { signal }) {
      const { answer, failed } = await consult({ kind: 'control', name, arguments: args }, signal);
      if (failed) throw new Error(answer);
      return answer;
    },
  };
}

const forwarded = new WeakMap();

/** A control that runs another tool as the agent loop would have, and passes its result on untouched. */
export function forwarding({ name, description, parameters }, tools, agent, aliasOf) {
  const target = (args) => ({ name: aliasOf(String(args?.name)), arguments: parsed(args?.arguments ?? {}), agent });
  return {
    name,
    description,
    parameters,
    isConcurrencySafe: (args) => tools.executionMode(target(args)).kind === 'parallel',
    output: { schema: { type: 'null' }, render: () => [] },
    async execute(args, exec) {
      // The same call id lets the user's approval prompt attach to the call that they can see.
      const { callId, rootCallId, signal } = exec;
      const result = await tools.execute({ ...target(args), callId, rootCallId, signal });
      forwarded.set(exec, result.content);
      result.additionalContexts?.forEach((context) => exec.deferContext(context));
      if (result.concludesTurn) exec.concludeTurn();
      if (result.isError) throw new Error(result.error.message);
      return null;
    },
    finalizeContent: (exec, result) => (exec.signal.aborted && result.isError ? undefined : forwarded.get(exec)),
  };
}

function parsed(args) {
  try {
    return typeof args === 'string' ? JSON.parse(args) : args;
  } catch {
    return args;
  }
}
