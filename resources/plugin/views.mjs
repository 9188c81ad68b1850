// The harness walks every registered tool for each `tools.get`, two dozen times a step. With thousands
// of hidden tools, that would be half of a step's time.

/** Keeps the registry's view of each shaped agent until a tool or a restriction changes. */
export function keepViews(ctx, isShaped) {
  const registry = ctx.tools[Symbol.for('cordis.original')];
  if (typeof registry?.view !== 'function') return;
  const { view } = registry;
  let views = new WeakMap();
  // Every change is announced synchronously, and this hears it before anyone can ask.
  ctx.on('tools/change', () => void (views = new WeakMap()), { prepend: true });
  ctx.effect(() => {
    registry.view = function (scope) {
      if (!isShaped(scope)) return view.call(this, scope);
      if (!views.has(scope)) views.set(scope, view.call(this, scope));
      return views.get(scope);
    };
    return () => delete registry.view;
  });
}
