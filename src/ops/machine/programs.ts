// rabbitmq-server and erl as someone runs them from a terminal, on Linux or on Windows.
import { aside, notModelled, printed } from '../output.ts';
import type { Output } from '../shell/host.ts';
import { ertsOf, majorOf } from '../versions.ts';
import { boot, type Launch } from './boot/boot.ts';
import type { Computer } from './computer.ts';

export function runServer(computer: Computer, launch: Omit<Launch, 'by' | 'pid'>): Output {
  const { output, exitCode } = boot(computer, { ...launch, by: 'shell', pid: computer.nextPid() });
  return printed(exitCode ? output : output + aside('the node goes on in the background here.'), exitCode);
}

/** With no terminal to hold, `erl` answers only what it is usually asked about its version. */
export function runErl(release: string, args: readonly string[]): Output {
  const [major, erts, line] = [majorOf(release), ertsOf(release), args.join(' ')];
  if (/^(?:-version|\+V)$/.test(line)) return printed(`Erlang (SMP,ASYNC_THREADS) (BEAM) emulator version ${erts}\n`);
  if (/^(?=.*-eval).*otp_release/.test(line)) return printed(line.includes('~s') ? `${major}\n` : `"${major}"\n`);
  if (line) throw notModelled('running Erlang code');
  return printed(
    `Erlang/OTP ${major} [erts-${erts}] [source] [64-bit] [jit:ns]\n${aside('the model has no Erlang shell.')}`,
  );
}
