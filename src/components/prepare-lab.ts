// Runs a lab at build time: to check it, and to draw its diagram before any script has run in the page.

import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { CONTENT, createRunner, pickFiles, readLabScript, readSolution, readStarter } from '../cli/lessons.ts';
import { createShell, enterAtStart, readScript, type ShellLab } from '../cli/shell-scripts.ts';
import type { LabManifest, LabText, TerminalManifest } from '../lab/manifest.ts';
import { digestOf } from '../lab/stage-tools.ts';
import { stageWords } from '../lab/words/stage.ts';
import type { Playback } from '../sandbox/playback.ts';
import type { Trace } from '../sim/trace.ts';
import { Choreography } from '../stage/choreography.ts';
import { ClusterBoard } from '../stage/cluster/board.ts';
import { graphOf } from '../stage/graph.ts';
import type { Direction } from '../stage/measures.ts';
import { rank } from '../stage/ranks.ts';
import { Stage, sceneAt } from '../stage/stage.ts';
import { expectWords } from './expect-words.ts';
import { siteUrl } from './links.ts';
import { workerFile } from './workers.ts';

/** The stage's usual width on a wide screen. */
const WIDTH = { besideEditor: 680, alone: 1000 };

export interface Drawing {
  direction: Direction;
  attributes: Record<string, string | null>;
  markup: string;
}

export async function prepareLab(
  lesson: string,
  name: string,
  text: LabText | undefined,
  showcase: boolean,
): Promise<{ manifest: LabManifest; drawings: Drawing[]; hasQueue: boolean; firstRemark: Playback['remark'] }> {
  const runner = createRunner();
  try {
    const source = { script: await readLabScript(lesson), name };
    const outlines = await runner.engine.call('outline', [source.script]);
    const outline = outlines[name];
    if (!outline) throw new Error(`lab.ts does not export it. It exports: ${Object.keys(outlines).join(', ')}.`);
    if (!text) throw new Error(`The front matter has no 'labs.${name}'.`);

    const starter = readStarter(lesson);
    const programs = await runner.compile(pickFiles(starter, outline.runs));
    const { trace, remark } = await runner.run(source, programs);
    expectWords(outline, text, trace);
    const solution = pickFiles({ ...starter, ...readSolution(lesson) }, outline.edit);
    const files = pickFiles(starter, [...outline.edit, ...outline.show]);
    const workers = { engine: (await workerFile('engine')).url, compiler: (await workerFile('compiler')).url };
    const terminal = outline.terminal && (await prepareTerminal(lesson, { source, outline, programs }));
    const kit = siteUrl(`kits/${lesson}/${name}.json`);
    const withEditor = outline.edit.length > 0;
    const width = withEditor ? WIDTH.besideEditor : WIDTH.alone;
    const { played } = sceneAt({ trace, choreography: new Choreography(trace) }, 0);
    return {
      firstRemark: remark && remark.event < played ? remark : undefined,
      manifest: { lesson, source, outline, text, files, programs, solution, workers, terminal, kit, width, showcase },
      hasQueue: withEditor || trace.events.some(({ type }) => type === 'queue-declared'),
      drawings: [draw(trace, text, 'across', width), draw(trace, text, 'down', width)],
    };
  } catch (error) {
    throw new Error(`The lab '${name}' of content/${lesson} is wrong. ${(error as Error).message}`);
  } finally {
    runner.close();
  }
}

async function prepareTerminal(lesson: string, lab: ShellLab): Promise<TerminalManifest> {
  const shell = createShell();
  const { prompt } = await enterAtStart(shell, lab, '').finally(() => shell.close());
  const solution = readScript(join(CONTENT, lesson, 'solution'), lab.source.name);
  return { worker: (await workerFile('shell')).url, prompt, solution };
}

export function draw(trace: Trace, text: Pick<LabText, 'units'>, direction: Direction, width: number): Drawing {
  const svg = parseHTML('<html></html>').document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const performance = { trace, choreography: new Choreography(trace) };
  new Stage(svg, stageWords(text.units), direction, width, { rank, Board: ClusterBoard }).draw(performance, {
    time: 0,
    scene: sceneAt(performance, 0),
  });
  const graph = graphOf(trace);
  const attributes = {
    viewBox: svg.getAttribute('viewBox'),
    style: svg.getAttribute('style'),
    'data-graph': digestOf(graph),
    'data-ranks': JSON.stringify(rank(graph, direction)),
  };
  return { direction, attributes, markup: svg.innerHTML };
}
