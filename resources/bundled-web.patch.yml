# The bundled harness 0.2.1rc2 ships a package where its workspace controller cannot find it, and its
# Web UI does not start without that controller. This points the import at the copy that it does ship.
# A row's `disabled` is evaluated before its import.
- id: workspace-controller
  disabled: !!js >-
    !(globalThis[Symbol.for('iris.directory-picker')] ??= process.getBuiltinModule('node:module').registerHooks({
      resolve: (name, context, next) => next(name,
        name === '@deepseek-ai/dsh-host-directory-picker' && context.parentURL.includes('/dsh-web-app/')
          ? { ...context, parentURL: context.parentURL.replace(/dsh-web-app\/.*/, 'dsh-host-directory-picker-browse/lib/index.js') }
          : context),
    }))
