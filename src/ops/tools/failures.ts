// How a command fails, in the tools' own words and exit codes.
import { Refusal } from '../output.ts';

export const EXIT = { usage: 64, data: 65, noUser: 67, unavailable: 69, software: 70, temporary: 75 } as const;

/** `message` goes to standard error as it is. With `--formatter json`, `json` does instead, and the code is 69. */
export class Failure extends Refusal {
  readonly json: object | undefined;

  constructor(message: string, code: number = EXIT.unavailable, json?: object) {
    super(message, code);
    this.json = json;
  }
}

/** The command did not start. The line as typed and the command's usage follow the message. */
export class Misuse extends Failure {}

export const error = (text: string, code?: number, json?: object): Failure =>
  new Failure(`Error:\n${text}`, code, json);

export const invalid = (text: string, code: number = EXIT.usage): Failure =>
  new Misuse(`Error (argument validation): ${text}`, code);

export const badArgument = (detail?: string): Failure =>
  invalid(detail ? `Bad argument: ${detail}` : 'Bad argument.', EXIT.data);

export const tooFew = (): Failure => invalid('not enough arguments.');

export const tooMany = (): Failure => invalid('too many arguments.');

export const unfit = (text: string): Failure => new Misuse(`Error: ${text}`, EXIT.usage);

export const noVhost = (vhost: string): Failure => new Failure(`Virtual host '${vhost}' does not exist`, EXIT.data);

export const noObject = (): Failure => new Failure('Object (queue, stream, exchange, etc) was not found', EXIT.data);
