import type { LabText } from '../lab/manifest.ts';
import type { Report } from '../lab/telling/verdicts.ts';
import { fromTemplate, type Sentence } from '../lab/words/sentence.ts';
import { noticeText, terminal } from '../lab/words/terminal.ts';
import type { PlayedScript } from './shell-scripts.ts';

/** What `check` says of a script: the goals left, the lab's remark, and any line that was stopped. */
export function scriptReport(
  { unmet, unfinished, exchanges, playback: { remark } }: PlayedScript,
  text: LabText,
): Report {
  if (unmet.length === 0) return { tone: 'good', title: [terminal.allMet], details: [] };
  const details: Sentence[] = [
    ...(unfinished ? [[terminal.unfinished]] : []),
    ...exchanges.flatMap(({ line, notice }) =>
      notice?.kind === 'stopped' ? [[`${line}: `, ...fromTemplate(noticeText(notice))]] : [],
    ),
    ...unmet.map((goal) => [`${terminal.stillToDo} `, ...fromTemplate(text.goals[goal] ?? goal)]),
    ...(remark ? [fromTemplate(text.remarks[remark.code] ?? '', { ...remark.values, message: remark.message })] : []),
  ];
  return { tone: 'bad', title: [terminal.notAllMet], details };
}
