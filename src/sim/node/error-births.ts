import { restack } from './foreign-stacks.ts';

/** Calls `born` with each plain Error as it is made, subclasses included. The engine's own, such as TypeErrors, are missed. */
export function watchErrorBirths(born: (error: object) => void): void {
  function construct(real: ErrorConstructor, args: unknown[], made: object): Error {
    // A stack begins below the function that is named here, so this one stays out of it.
    const maker = (made === watched ? construct : made) as ErrorConstructor;
    const error: Error = Reflect.construct(real, args, maker);
    restack(error, maker);
    born(error);
    return error;
  }
  // A minifier drops the `new`.
  function apply(real: ErrorConstructor, _: unknown, args: unknown[]): Error {
    return construct(real, args, apply);
  }
  construct.prototype = apply.prototype = Error.prototype;
  const watched = new Proxy(Error, { construct, apply });
  Error.prototype.constructor = watched;
  globalThis.Error = watched;

  // amqplib's errors only inherit from Error, and are first seen when their constructor sets the message.
  Object.defineProperty(Error.prototype, 'message', {
    get: () => '',
    set(this: Error, value: unknown) {
      Object.defineProperty(this, 'message', { value, writable: true, enumerable: true, configurable: true });
      if (!Object.hasOwn(this, 'stack')) born(this);
    },
  });
}
