import { buildSync } from 'esbuild';

/** Gives the page `runner` and `lab`: its own sandbox and its last lab, with no interface in between. */
export async function exposeRunner(page) {
  const contents = `
    import { manifestOf } from './src/lab/manifest.ts';
    import { Runner } from './src/sandbox/runner.ts';
    import { spawnInIframe } from './src/sandbox/spawn-iframe.ts';
    const { workers, source } = manifestOf([...document.querySelectorAll('warren-lab')].at(-1));
    window.runner = new Runner({ engine: spawnInIframe(workers.engine), compiler: spawnInIframe(workers.compiler) });
    window.lab = source;`;
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: '.' }, bundle: true, write: false });
  await page.evaluate(outputFiles[0].text);
}
