import { LINK_LIMITS } from '../../playground/link.ts';
import { number } from './numbers.ts';

export const sketches = {
  blank: 'New sketch',
  duplicate: 'Copy this one',
  example: 'The example',
  untitled: 'Untitled',
  none: 'Nothing is saved yet. A sketch is saved in this browser as soon as you change it.',
  notSaved: 'not saved',
  discard: 'Delete',
  discardNamed: (name: string): string => `Delete ${name}`,
  reallyDiscard: 'Delete for good',
  link: 'Link to this run',
  aboutLink: 'The link holds the whole run: topology, code, seed, faults and commands. It is not sent to any server.',
  copy: 'Copy link',
  copied: 'Copied.',
  copyByHand: 'The browser would not copy it. The link is selected, so copy it yourself.',
  tooLargeToShare: `This sketch is too large for a link, which holds at most ${number(LINK_LIMITS.characters)} characters, or ${LINK_LIMITS.bytes / 1e6} MB unpacked. Export its definitions instead.`,
};

export const badLinks = {
  cutOff: (has: number, needs: number): string =>
    `This link is cut off: it has ${number(has)} of its ${number(needs)} characters. Ask for it again. Your own work is kept.`,
  empty: 'This link is cut off just after it begins. Ask for it again. Your own work is kept.',
  'too-long': `This link is too large: one holds at most ${number(LINK_LIMITS.characters)} characters, or ${LINK_LIMITS.bytes / 1e6} MB unpacked. Your own work is kept.`,
  damaged: 'This link is damaged: some of it was changed on the way. Your own work is kept.',
  newer: 'This link was made by a newer version of Warren. Your own work is kept.',
  malformed: (field: string): string =>
    `This link does not hold a sketch: “${field}” is missing or wrong. Your own work is kept.`,
};
