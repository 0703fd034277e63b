// The words around the labs: header, sidebar and a lesson's own components.
import type { Language } from './languages.ts';

/** The language of all these words. */
export const language: Language = 'en';

/** The parts of the course, in reading order. */
export const PARTS = {
  choosing: 'Choosing',
  installing: 'Installing',
  routing: 'Routing',
  consuming: 'Consuming',
  reliability: 'Reliability',
  operating: 'Operating',
  drills: 'Drills',
  reference: 'Look up',
};

export const site = {
  course: 'Course',
  onCall: 'On call',
  yourWork: 'Your work, and offline',
  playground: 'Playground',
  predict: 'Predict.',
  right: 'Right.',
  wrong: 'Not quite.',
  otherClients: 'The same in Python, Java, Spring and .NET',
};
