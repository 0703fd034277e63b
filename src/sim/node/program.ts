import { Buffer } from 'buffer';
import { EventEmitter } from 'events';
import type { Process } from '../process.ts';
import type { ProgramSpec, Programs } from '../scenario.ts';
import type { Service } from '../services/service.ts';
import type { Amqplib } from './client-library.ts';
import { virtualCrypto } from './crypto.ts';
import { errorAt } from './errors.ts';
import { HOOKS, type Hooks } from './hooks.ts';
import { processObject } from './process-object.ts';
import { Runtime, type Thread } from './runtime.ts';
import { timerPromises, timers } from './timers.ts';

type Module = (require: (name: string) => unknown, exports: object, hooks: Hooks) => () => Promise<void>;

// Called by another name, eval sees the global scope and nothing of the engine.
// biome-ignore lint/security/noGlobalEval: running the learner's code is this file's job
const evaluate = globalThis.eval;

/** The last code evaluated under each file name: a check starts the same files thousands of times. */
const evaluated = new Map<string, { code: string; module: Module; imports: string[] }>();

function moduleOf(file: string, code: string): { module: Module; imports: string[] } {
  const known = evaluated.get(file);
  if (known?.code === code) return known;
  // The code starts on the wrapper's own line, so that line numbers are the learner's.
  const module: Module = evaluate(`(require, exports, ${HOOKS}) => async () => {${code}\n}\n//# sourceURL=${file}`);
  const imports = [...code.matchAll(/require\(['"]\.\/([\w-]+)/g)].map(([, stem]) => stem as string);
  evaluated.set(file, { code, module, imports });
  return { module, imports };
}

/** Runs a compiled file as the main module of `process`. */
export function startProgram(process: Process, spec: ProgramSpec, files: Programs, thread: Thread): void {
  if (!Object.hasOwn(files, spec.file))
    throw new Error(`Actor '${process.actor}' runs ${spec.file}, but there is no such file.`);
  const program = new Runtime(process, spec, files, thread);
  process.after(0, () => {
    const modules = builtInModules(program, thread.amqplib());

    const require = (name: string): unknown => {
      const found =
        modules.get(name) ?? modules.get(`node:${name}`) ?? modules.get(`${name.replace(/\.[jt]s$/, '')}.js`);
      if (found) return found;
      throw new Error(`Cannot find module '${name}'. Here you can import ${[...modules.keys()].join(', ')}.`);
    };
    /** As with ES modules, the files that it imports run first, top-level await and all. */
    const load = async (file: string): Promise<void> => {
      const { module, imports } = moduleOf(file, files[file] as string);
      const exports = {};
      modules.set(`./${file.replace(/\.ts$/, '.js')}`, exports);
      for (const stem of imports) {
        if (Object.hasOwn(files, `${stem}.ts`) && !modules.has(`./${stem}.js`)) await thread.watch(load(`${stem}.ts`));
      }
      await thread.watch(module(require, exports, hooksFor(program, file, thread))());
    };
    load(spec.file).then(
      () => {
        program.starting = false;
      },
      (error) => program.fail('uncaughtException', error),
    );
  });
}

function hooksFor(program: Runtime, file: string, thread: Thread): Hooks {
  return {
    awaited(line, value) {
      program.process.world.attendant?.waits.awaited(program.process, value, { file, line });
      return thread.watch(value);
    },
    turn: (line) => program.turn(file, line),
    thrown(line, value) {
      program.thrown = { value, place: { file, line } };
      return value;
    },
    meta: { url: `file:///app/${file}`, filename: `/app/${file}`, dirname: '/app', main: file === program.spec.file },
  };
}

function builtInModules(program: Runtime, amqplib: Amqplib): Map<string, unknown> {
  const modules = new Map<string, unknown>([
    ['amqplib', amqplib.promises],
    ['amqplib/callback_api', amqplib.callbacks],
    ['node:buffer', { Buffer }],
    ['node:crypto', virtualCrypto],
    ['node:events', EventEmitter],
    ['node:process', processObject()],
    ['node:timers', timers],
    ['node:timers/promises', timerPromises],
  ]);
  const services = [...program.process.world.services].map(([name, service]) => [name, client(program, name, service)]);
  if (services.length > 0) modules.set('./services.js', Object.fromEntries(services));
  return modules;
}

function client(program: Runtime, name: string, service: Service): object {
  const { process } = program;
  const waits = process.world.attendant?.waits;
  const method =
    (operation: string) =>
    (...args: unknown[]): Promise<unknown> => {
      const call = { place: program.here(), service: name, operation, args };
      const answer = new Promise((resolve, reject) => {
        process.place = call.place;
        process.awaited.add(call);
        program.hold(call);
        const settled = (): void => {
          process.awaited.delete(call);
          program.handles.delete(call);
          waits?.answered(process, call);
        };
        try {
          service.call(process, operation, args, ({ result, error }) => {
            settled();
            if (error === undefined) return resolve(result);
            reject(errorAt(call.place, error));
          });
        } catch (unsendable) {
          settled();
          throw unsendable;
        }
      });
      if (process.awaited.has(call)) waits?.called(process, answer, call);
      return answer;
    };
  return Object.fromEntries(Object.keys(service.operations).map((operation) => [operation, method(operation)]));
}
