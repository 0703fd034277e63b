// The `warren` command of an installed package. In a checkout, scripts/tasks.ts does its job.
import { availableParallelism } from 'node:os';
import manifest from '../../package.json' with { type: 'json' };

const OTHERS = `

Other commands, each with its own --help:
  warren broker  Serves a model of RabbitMQ for your own client, and shows its traffic live.
  warren check   Grades your files for a lesson, as its page would.`;

// Node 20 has no `navigator`.
globalThis.navigator ??= { hardwareConcurrency: availableParallelism() } as Navigator;

const args = process.argv.slice(2);
const [name, ...rest] = args;
const caller = { command: `warren ${name}`, folder: process.cwd() };

if (name === 'broker') await (await import('./broker.ts')).serveBroker(rest, caller);
else if (name === 'check') process.exitCode = await (await import('./check.ts')).check(rest, caller);
else if (name === '--version') console.log(manifest.version);
else {
  const { serveSite, sitePort } = await import('./site.ts');
  console.log(`Warren is at ${(await serveSite(sitePort(args, 'warren', OTHERS))).url}`);
}
