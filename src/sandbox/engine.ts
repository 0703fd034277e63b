// The worker that runs live in.
import './bare-globals.ts';
import { type CheckApi, checkApi } from './checks.ts';
import { type LabOutline, outlineOf } from './outline.ts';
import { type PlaybackApi, playbackApi } from './playback.ts';
import type { Platform, Pulse } from './protocol.ts';
import { createSimulator, labsIn, takeOverThread } from './runs.ts';

export type EngineApi = PlaybackApi & CheckApi & { outline(script: string): Record<string, LabOutline> };

export function createApi(pulse: Pulse, platform: Platform): EngineApi {
  const onThread = takeOverThread(platform);
  const simulate = createSimulator(pulse, onThread);
  return {
    outline: (script) =>
      Object.fromEntries(Object.entries(labsIn(script)).map(([name, lab]) => [name, outlineOf(lab)])),
    ...playbackApi(simulate, pulse),
    ...checkApi(simulate, pulse, onThread.together),
  };
}
