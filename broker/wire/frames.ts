import type { Content } from './content.ts';
import { erlangBytes } from './erlang.ts';
import { AmqpError } from './errors.ts';
import { writeMethod } from './method-codec.ts';
import type { Method } from './methods.ts';
import type { Writer } from './writer.ts';

export const PROTOCOL_HEADER: readonly number[] = [65, 77, 81, 80, 0, 0, 9, 1];
export const METHOD_FRAME = 1;
export const HEADER_FRAME = 2;
export const BODY_FRAME = 3;
export const HEARTBEAT_FRAME = 8;
export const FRAME_END = 0xce;
/** Type, channel and size come before the payload. */
export const FRAME_HEAD = 7;
export const FRAME_OVERHEAD = FRAME_HEAD + 1;
/** The least that a client may ask for, and the limit until it has asked. */
export const MIN_FRAME_MAX = 8192;
export const BASIC_CLASS = 60;

function beginFrame(writer: Writer, type: number, channel: number): number {
  writer.unsigned(3, (type << 16) | channel);
  return writer.reserve(4);
}

function endFrame(writer: Writer, start: number): void {
  writer.endSection(start);
  writer.unsigned(1, FRAME_END);
}

export function writeHeartbeat(writer: Writer): void {
  endFrame(writer, beginFrame(writer, HEARTBEAT_FRAME, 0));
}

export function writeMethodFrame(writer: Writer, channel: number, method: Method): void {
  const start = beginFrame(writer, METHOD_FRAME, channel);
  writeMethod(writer, method);
  endFrame(writer, start);
}

export function writeContentFrames(writer: Writer, channel: number, content: Content, frameMax: number): void {
  const header = beginFrame(writer, HEADER_FRAME, channel);
  writer.unsigned(4, BASIC_CLASS << 16);
  writer.unsigned(8, content.size);
  content.writeProperties(writer);
  endFrame(writer, header);
  const room = frameMax - FRAME_OVERHEAD;
  for (let from = 0; from < content.size; from += room) {
    const body = beginFrame(writer, BODY_FRAME, channel);
    content.writeBody(writer, from, Math.min(content.size, from + room));
    endFrame(writer, body);
  }
}

/** A frame that is broken if there is a `fault`, and otherwise out of place. */
export function badFrame(type: number, payload: Uint8Array, fault?: string): AmqpError {
  const extent = payload.length > 16 ? 'first 16' : 'all';
  const frame = `type ${type}, ${extent} octets = ${erlangBytes(payload.subarray(0, 16))}`;
  return fault ? new AmqpError('FRAME_ERROR', `${frame}: ${fault}`) : new AmqpError('UNEXPECTED_FRAME', frame);
}
