import { CommandLine } from '../../terminal/command-line.ts';
import type { OpenPane } from './pane.ts';

/** The lessons' terminal, on the live run. */
export const terminalPane =
  (prompt: string): OpenPane =>
  (box, { incident, changed }) => {
    const line = new CommandLine(box, prompt, {
      live: true,
      enter: (session, text) => incident.enter(session, text).finally(changed),
      complete: (session, text) => incident.complete(session, text),
      save: (file) => incident.save(file).finally(changed),
      cancel: () => incident.cancel(),
    });
    box.dataset.ready = '';
    return {
      show(sight) {
        if (sight?.at === 'terminal') line.offer(sight.line);
      },
    };
  };
