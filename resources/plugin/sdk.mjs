// Code mode's SDK, always in the harness's own rendering.

export const RUN_CODE = 'run_code';
export const SDK_SECTION = 'tools:sdk';

export function renderSdk({ ctx, tools }, schemas) {
  const { language, programFormat } = ctx.get('ptcRuntime');
  return (language === 'python' ? tools.renderToolsSdkPy : tools.renderToolsSdk)(schemas, programFormat);
}

/** The lines that `schemas` add to the code of an empty SDK. */
export function renderDeclarations(host, schemas) {
  const code = (text) => text.slice(text.search(/^```\w+$/m)).split('\n');
  const [lines, empty] = [schemas, []].map((subset) => code(renderSdk(host, subset)));
  const start = lines.findIndex((line, index) => line !== empty[index]);
  const tail = lines.toReversed().findIndex((line, index) => line !== empty.at(-1 - index));
  return start < 0 ? '' : [lines[0], ...lines.slice(start, lines.length - tail), lines.at(-1)].join('\n');
}
