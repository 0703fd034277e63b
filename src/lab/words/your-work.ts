// The page of saved work and offline use.
import { counted, number } from './numbers.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const work = {
  title: 'Your work',
  about:
    'Your progress, code, drills and playground sketches are saved in this browser and nowhere else. Export them to keep a copy, or to carry on in another browser. Importing adds to what is here, and replaces nothing.',
  export: 'Export to a file',
  import: 'Import a file',
  exported: (file: string, records: number, sketches: number): Sentence =>
    say`Saved ${strong(file)}, with ${counted(records, 'record')} and ${counted(sketches, 'sketch', 'sketches')}.`,
  imported: (added: number, setAside: number, noRoom: number): string =>
    added + setAside + noRoom === 0
      ? 'All that is in the file is already here.'
      : `Added ${counted(added, 'item')}.` +
        (setAside > 0 ? ` Kept ${counted(setAside, 'other version')} below.` : '') +
        (noRoom > 0 ? ` This browser has no room for ${number(noRoom)} more, so keep the file.` : ''),
  notImported: (file: string, cause: Sentence): Sentence =>
    say`${strong(file)} was not imported, and nothing has changed. ${cause}`,
  badFile: (kind: 'not-work' | 'newer' | 'damaged', field: string): Sentence =>
    ({
      'not-work': say`It is not a file of saved work. RabbitMQ’s definitions go into the playground.`,
      newer: say`It is from a later release of Warren.`,
      damaged: say`It is damaged at ${code(field)}.`,
    })[kind],
  unavailable: 'This browser’s storage is full or turned off, so work cannot be saved or read.',
  spares: 'Other versions',
  aboutSpares: 'These differ from the version in use. They came from an import, or from a second tab.',
  incident: (name: string): string => `The incident ${name}`,
  use: 'Use this version',
  remove: 'Delete it for good',
  swapped: (name: string): string => `That version of ${name} is now in use, and the other is kept below.`,
  removed: (name: string): string => `Deleted that version of ${name}.`,
};

export const offline = {
  title: 'Offline',
  about:
    'Each page that you visit is stored with its labs, and then works with no network. Storing the whole course adds the other pages, the playground, search and the full code editor.',
  notStored: 'There is no network, and that page is not stored in this browser.',
  store: 'Store the whole course',
  forget: 'Remove the stored pages',
  progress: 'Stored so far',
  none: 'No page is stored yet.',
  some: (stored: number, pages: number): string => `Stored: ${number(stored)} of ${counted(pages, 'page')}.`,
  storing: (megabytes: number): string => `Storing ${Math.ceil(megabytes)} MB…`,
  whole: (megabytes: number): string => `The whole course is stored (${Math.ceil(megabytes)} MB), and works offline.`,
  interrupted: 'Not all of it could be downloaded. What came is kept: check the network, and press the button again.',
  noRoom: 'This browser has no room for the whole course. Your saved work is untouched.',
  unsupported: 'Pages cannot be stored here. That needs HTTPS, and a browser that lets this site keep data.',
};
