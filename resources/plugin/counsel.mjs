// One agent's questions to the bridge: sends the facts, mounts what is asked for, applies the decision.
import { Unreachable } from './link.mjs';

export class Counsel {
  /** The session's aperture as the bridge last gave it, for the next bridge. */
  memo;
  #queue = Promise.resolve();
  #closing = new AbortController();
  #surveySent;

  /** `session` has the agent's `surveyor`, `lens` and `mounts`, and gives its `facts()`. */
  constructor(link, session) {
    Object.assign(this, { link, session });
  }

  close() {
    this.#closing.abort();
  }

  /** One thing at a time for each agent, which makes every activation single-flight. */
  inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  consult(ask, signal) {
    const cancelled = signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
    return abortable(
      this.inTurn(() => this.#decide(ask, cancelled)),
      cancelled,
    );
  }

  async #decide(ask, signal) {
    const { lens, mounts } = this.session;
    const outcome = { justMounted: [], mountErrors: {} };
    try {
      let decision;
      while (Object.keys((decision = await this.#ask(ask, outcome, signal)).mount).length) {
        await Promise.all(Object.entries(decision.mount).map(([key, spec]) => this.#mount(key, spec, outcome, signal)));
      }
      this.memo = decision.memo;
      if (decision.surface && !this.#closing.signal.aborted) {
        mounts.keep(decision.surface.mounts);
        lens.apply(decision.surface);
      }
      return decision;
    } catch (error) {
      mounts.keep(mounts.keys.filter((key) => !outcome.justMounted.includes(key)));
      throw error;
    }
  }

  async #mount(key, spec, outcome, signal) {
    try {
      await this.session.mounts.mount(key, spec, signal);
      outcome.justMounted.push(key);
    } catch (error) {
      outcome.mountErrors[key] = error?.message || String(error);
    }
    this.session.surveyor.touch('prompt');
  }

  async #ask(ask, outcome, signal, retry = true) {
    const { link, session } = this;
    const { surveyor, mounts } = session;
    signal.throwIfAborted();
    if (!(await link.ready())) throw new Unreachable();
    await mounts.settled;
    if (surveyor.skillsUncertain) surveyor.touch('skills');
    await surveyor.update(session.variables, signal);
    signal.throwIfAborted();
    const sent = `${link.epoch} ${surveyor.revision}`;
    const survey = sent === this.#surveySent ? undefined : surveyor.report();
    if (survey && link.up) link.define(surveyor.tools);
    const facts = { ...session.facts(), code: surveyor.code, survey, mounted: mounts.keys, ...outcome };
    try {
      const decision = await link.ask(session, { type: 'consult', facts, ask });
      this.#surveySent = sent;
      return decision;
    } catch (error) {
      if (!retry) throw error;
      // The bridge was replaced, or another harness has opened the session since: start it over.
      this.#surveySent = session.epoch = undefined;
      return this.#ask(ask, outcome, signal, false);
    }
  }
}

function abortable(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
