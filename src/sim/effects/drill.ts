// What can be done to a drill's services. src/drills gives these their meaning.

export type Env = Record<string, string | number>;

/** What the engineer on call can do outside the terminal. */
export type Operation =
  | { type: 'scale'; service: string; replicas: number }
  | { type: 'restart'; service: string }
  /** One of the drill's changes, made to the release that is running. */
  | { type: 'patch'; change: string }
  /** The source text of the files that differ and, if it differs, the whole environment. */
  | { type: 'deploy'; service: string; files: Record<string, string>; env?: Env }
  | { type: 'roll-back'; service: string; version: number }
  /** As a shovel would: the messages that are ready, or the first `count` of them. */
  | { type: 'move-messages'; from: string; to: string; count?: number };

export type DrillEffect =
  | Operation
  /** A fact about the world that the drill's own traffic and services ask after. With `lasting`, it ends by itself. */
  | { type: 'set-condition'; condition: string; holds: boolean; lasting?: number };

const TYPES: Record<DrillEffect['type'], true> = {
  scale: true,
  restart: true,
  patch: true,
  deploy: true,
  'roll-back': true,
  'move-messages': true,
  'set-condition': true,
};

export const isDrillEffect = (effect: { type: string }): effect is DrillEffect => effect.type in TYPES;
