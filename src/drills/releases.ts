// A service's releases, and what an operation makes of them.
import { cleanText } from '../ops/shell/clean-text.ts';
import type { Operation } from '../sim/effects/drill.ts';
import { type Change, MONITORING, RULES_FILE, type Setting } from './drill.ts';
import type { Refusal, Release } from './protocol.ts';

type Build = Pick<Release, 'files' | 'env'>;

type Rollout = NonNullable<Release['origin']>;

const FIRST_VERSION = 41;
const FIRST_RELEASED = -23 * 86_400_000;

/** Gives nothing if an edit does not fit, or if the change would alter nothing. */
export function changed(build: Build, { edits = [], env }: Change): Build | undefined {
  const files = { ...build.files };
  for (const [file, find, replace] of edits) {
    const [before, after, ...more] = files[file]?.split(find) ?? [];
    const madeAlready = replace.includes(find) && files[file]?.includes(replace);
    if (after === undefined || more.length > 0 || madeAlready) return undefined;
    files[file] = before + replace + after;
  }
  const next = { files, env: { ...build.env, ...env } };
  return JSON.stringify(next) === JSON.stringify({ files: build.files, env: build.env }) ? undefined : next;
}

export const rulesOf = ({ name, expr, for: wait }: Setting['alert']): string => `groups:
  - name: on-call
    rules:
      - alert: ${name}
        expr: >-
          ${expr}
        for: ${wait}
`;

export class Releases {
  readonly #setting: Setting;
  readonly #of = new Map<string, Release[]>();

  constructor(setting: Setting, source: Record<string, string>) {
    this.#setting = setting;
    const begin = (service: string, build: Build): unknown =>
      this.#of.set(service, [{ version: FIRST_VERSION, at: FIRST_RELEASED, byLearner: false, ...build }]);
    for (const [service, { files, env = {} }] of Object.entries(setting.fleet)) {
      const missing = files.find((file) => !(file in source));
      if (missing) throw new Error(`The service '${service}' names ${missing}, which is not in start/.`);
      begin(service, { files: Object.fromEntries(files.map((file) => [file, source[file] as string])), env });
    }
    begin(MONITORING, { files: { [RULES_FILE]: rulesOf(setting.alert) }, env: {} });
    for (const { at, change } of setting.deploys ?? []) {
      if (at < 0 && !this.add({ type: 'patch', change }, at, false))
        throw new Error(`The change '${change}' does not fit its service.`);
    }
  }

  get services(): string[] {
    return [...this.#of.keys()];
  }

  of(service: string): Release[] {
    return this.#of.get(service) ?? [];
  }

  running(service: string): Release {
    return this.of(service).at(-1) as Release;
  }

  /** The version that brought a change in, unless the service has been rolled back to before it. */
  deployedIn(service: string, change: string): number | undefined {
    let newest = Infinity;
    for (const { version, origin } of this.of(service).toReversed()) {
      if (version > newest) continue;
      if (origin?.type === 'patch' && origin.change === change) return version;
      if (origin?.type === 'roll-back') newest = origin.version;
    }
    return undefined;
  }

  /** What a rollout would deploy, and where. */
  plan(rollout: Rollout): { service: string; build: Build } | Refusal {
    const change = rollout.type === 'patch' ? this.#setting.changes[rollout.change] : undefined;
    const service = rollout.type === 'patch' ? (change?.service ?? rollout.change) : rollout.service;
    if (!this.#of.has(service)) return { kind: 'unknown', name: service };
    const build = this.#build(rollout, service, change);
    return 'kind' in build ? build : { service, build: { files: build.files, env: build.env } };
  }

  /** Gives the service that has a new release, if the rollout fits. */
  add(origin: Rollout, at: number, byLearner: boolean): string | undefined {
    const plan = this.plan(origin);
    if ('kind' in plan) return undefined;
    const { service, build } = plan;
    this.of(service).push({ version: this.running(service).version + 1, at, origin, byLearner, ...build });
    return service;
  }

  #build(rollout: Operation & Rollout, service: string, change: Change | undefined): Build | Refusal {
    const running = this.running(service);
    switch (rollout.type) {
      case 'patch':
        return (change && changed(running, change)) ?? { kind: 'does-not-apply' };
      case 'roll-back':
        return (
          this.of(service).find(({ version }) => version === rollout.version) ?? {
            kind: 'unknown',
            name: `v${rollout.version}`,
          }
        );
      case 'deploy': {
        const stranger = Object.keys(rollout.files).find((file) => !Object.hasOwn(running.files, file));
        if (stranger !== undefined) return { kind: 'unknown', name: stranger };
        // Patches find their place by its text, which has plain line ends.
        const files = Object.entries(rollout.files).map(([file, text]) => [file, cleanText(text)]);
        return { files: { ...running.files, ...Object.fromEntries(files) }, env: rollout.env ?? running.env };
      }
    }
  }
}
