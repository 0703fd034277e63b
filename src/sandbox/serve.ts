import type { Progress } from '../grading/explorer.ts';
import type { Api, Platform, Pulse } from './protocol.ts';
import { membersOf, watchForTampering } from './tampering.ts';

const PULSE_EVERY = 100;

/** The worker's side: answers each request with the method of that name. */
export function serve(platform: Platform, createApi: (pulse: Pulse, platform: Platform) => Api): void {
  let lastPulse = 0;
  let progress: Progress | undefined;
  const pulse: Pulse = (latest) => {
    progress = latest ?? progress;
    const now = platform.now();
    if (now - lastPulse < PULSE_EVERY) return;
    lastPulse = now;
    platform.post({ type: 'pulse', progress });
  };

  const api = createApi(pulse, platform);
  const spoilt = watchForTampering(membersOf(globalThis));
  platform.listen(async ({ method, args }) => {
    progress = undefined;
    platform.post({ type: 'pulse' });
    try {
      const value = await api[method]?.(...(args as never[]));
      pulse();
      platform.post({ type: 'result', value, spoilt: spoilt() });
    } catch (error) {
      platform.post({ type: 'error', text: error instanceof Error ? error.message : String(error) });
    }
  });
}
