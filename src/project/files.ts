// The files of a downloaded project. The build makes a kit for each exercise, and the page adds the learner's part.
import type { Settings } from '../grading/outcome.ts';

type Files = Record<string, string>;

/** Which export of lab.js is played, and where its controls stand. */
export interface Choice {
  lab: string;
  settings: Settings;
}

export interface Kit {
  /** Names the archive and the folder in it. */
  name: string;
  lab: string;
  files: Files;
}

export interface Ingredients {
  lesson: string;
  lab: string;
  readme: string;
  services: string[];
  starter: Files;
  scripts: { run: string; preload: string; lab: string };
  dependencies: Record<string, string>;
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function kitOf(ingredients: Ingredients): Kit {
  const { lesson, lab, services, starter, scripts, dependencies, readme } = ingredients;
  const name = `warren-${lesson.split('/').at(-1)}-${lab}`.toLowerCase();
  const start = 'node warren/run.js';
  const files = {
    ...starter,
    ...(services.length > 0 && { 'services.js': servicesModule(services) }),
    'README.md': readme,
    'package.json': json({
      name,
      private: true,
      type: 'module',
      engines: { node: '>=24' },
      scripts: { start },
      dependencies,
    }),
    ...Object.fromEntries(Object.entries(scripts).map(([script, text]) => [`warren/${script}.js`, text])),
  };
  return { name, lab, files };
}

export function projectOf({ lab, files }: Kit, edited: Files, settings: Settings): Files {
  return { ...files, ...edited, 'warren/choice.json': json({ lab, settings } satisfies Choice) };
}

const servicesModule = (
  services: string[],
): string => `// The services live in the process that \`npm start\` starts, so all programs share them and they outlive a crash.
import { service } from './warren/preload.js';

${services.map((name) => `export const ${name} = service('${name}');`).join('\n')}
`;
