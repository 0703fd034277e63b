export const RABBITMQ_VERSION = '4.2.5';

/** The Erlang/OTP releases that a machine can have, newest first, and the version of each one's runtime. */
export const ERTS_OF = {
  '29.0.1': '17.0.1',
  '28.5': '16.4',
  '27.3.4': '15.2.7',
  '26.2.5': '14.2.5',
  '25.2.3': '13.1.5',
} as const;

export type ErlangRelease = keyof typeof ERTS_OF;

export const USUAL_ERLANG: ErlangRelease = '27.3.4';

export const ertsOf = (release: string): string => ERTS_OF[release as ErlangRelease];

export const majorOf = (release: string): number => Number.parseInt(release, 10);

/** RabbitMQ 4.2.5's modules load on none before the first, and its boot fails on any after the second. */
export const [OLDEST_TO_BOOT, NEWEST_TO_BOOT] = [26, 28];
